# Tests the rules on the fixtures that import the large SDKs, and on code with no tool calls.
go test ./analyzer -count=1 -run 'Fixtures|Labels|Repairs|Rewrites|BrokenCode' -group sdk
go test ./analyzer -count=1 -run Fixtures -group vendors

go build -o "$TOOLS/toolcallvet" ./cmd/toolcallvet
"$TOOLS/toolcallvet" -strict std
"$TOOLS/toolcallvet" -strict ./... golang.org/x/tools/go/...

if [ -x ../shared/score ]; then
	# freshreplay is labelled clean, yet never runs a call that has no arguments. Any other alarm fails.
	scores=$(../shared/score --alarms 1) || {
		echo "$scores"
		exit 1
	}
	echo "$scores"
	if grep '^false alarm' <<<"$scores" | grep -qv '^false alarm: freshreplay '; then
		exit 1
	fi
	../shared/score --recall 0.9 ../shared/wild
	../shared/score ../shared/fixes
	../shared/refactorings/check
else
	echo "skipped: the scores on the cases in ../shared, which a plain clone does not have"
fi
