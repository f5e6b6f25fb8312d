# Copy this to .github/workflows/toolcallvet.yml.
name: toolcallvet

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read
  # For the upload to code scanning. Only a private repository needs the second.
  security-events: write
  actions: read

jobs:
  toolcallvet:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version: stable
      # Until the module is published, name your own copy here.
      - run: go install github.com/toolcallvet/toolcallvet/cmd/toolcallvet@latest
      - run: toolcallvet ./...

      # Optional: show the findings under code scanning, and in pull requests.
      - id: sarif
        if: ${{ !cancelled() }}
        run: toolcallvet -sarif ./... >toolcallvet.sarif || [ $? -eq 3 ]
      - if: ${{ !cancelled() && steps.sarif.outcome == 'success' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: toolcallvet.sarif
