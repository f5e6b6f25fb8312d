# Runs the command, go vet and golangci-lint on all fixtures, and compares them.
GOFLAGS="$(go env GOFLAGS) -trimpath"
export GOFLAGS

go -C testdata mod download
go -C testdata/golangci build -o "$TOOLS/golangci-lint" .
PATH=$TOOLS:$PATH go test -tags routes -count=1 -timeout=40m -run '^TestRoutes' ./cmd/toolcallvet
