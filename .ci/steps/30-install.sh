# Installs the command from a local git URL, and runs it outside the checkout.
module=$(go list -m)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

git init --quiet --bare "$work/origin"
git -C "$work/origin" fetch --quiet --update-shallow "$PWD" HEAD:refs/tags/v0.0.1
cp -R cmd/toolcallvet/testdata/example "$work/example"

# The made-up version goes into a module cache of its own, which the usual one feeds.
go mod download
downloads=$(go env GOMODCACHE)/cache/download
cd "$work"
GIT_ALLOW_PROTOCOL=file GIT_CONFIG_COUNT=1 \
	GIT_CONFIG_KEY_0="url.file://$work/origin.insteadOf" GIT_CONFIG_VALUE_0="https://$module" \
	GOPRIVATE=$module GOPROXY="file://$downloads" GOSUMDB=off GOMODCACHE=$work/modules GOBIN=$work \
	go install -trimpath -modcacherw "$module/cmd/toolcallvet@v0.0.1"

./toolcallvet version | grep '^toolcallvet v0\.0\.1 '
status=0
./toolcallvet -C example ./... >findings || status=$?
[ "$status" -eq 3 ]
grep ': wrongindex: ' findings
