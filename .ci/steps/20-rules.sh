# Tests the rules on the fixtures that import the large SDKs, and on code with no tool calls.
go test ./analyzer -count=1 -run 'Fixtures|Labels|Repairs|Rewrites|BrokenCode' -group sdk
go test ./analyzer -count=1 -run Fixtures -group vendors

go build -o "$TOOLS/toolcallvet" ./cmd/toolcallvet
"$TOOLS/toolcallvet" -strict std
"$TOOLS/toolcallvet" -strict ./... golang.org/x/tools/go/...

if [ -x ../shared/score ]; then
	../shared/score
fi
