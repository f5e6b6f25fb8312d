# Checks the format of all code but the fixtures, then vets and lints each module.

# Every step compiles with -trimpath, so that they share one build cache.
GOFLAGS="$(go env GOFLAGS) -trimpath"
export GOFLAGS

own_files() {
	git ls-files --cached --others --exclude-standard -- "$1" | awk '!/(^|\/)testdata\// || /^testdata\/golangci\//'
}

unformatted=$(own_files '*.go' | xargs gofmt -l)
if [ -n "$unformatted" ]; then
	printf 'gofmt would change:\n%s\n' "$unformatted" >&2
	exit 1
fi

go -C testdata/golangci build -o "$TOOLS/golangci-lint" .
config=$PWD/.golangci.yml
for gomod in $(own_files '*go.mod'); do
	echo "$gomod"
	(
		cd "$(dirname "$gomod")"
		go vet -tags routes ./...
		"$TOOLS/golangci-lint" run --allow-parallel-runners --config "$config" ./...
	)
done
