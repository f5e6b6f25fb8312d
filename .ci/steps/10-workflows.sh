# Checks the GitHub Actions example, and our own workflow.
GOBIN=$TOOLS go install -trimpath github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
"$TOOLS/actionlint" docs/github-actions.yml .github/workflows/*.yml
