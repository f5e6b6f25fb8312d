# The assembler and explain -stream on real providers' responses, which are not
# ours to commit, and the module that feeds it from the SDKs.

if [ -d ../shared/streams ]; then
	go test ./assembler/wire -run '^TestRecordings$' -recordings "$PWD/../shared/streams/recorded"
	go test ./analyzer/internal/witness -run Captures -recordings "$PWD/../shared/streams/recorded"
	../shared/streams/check
else
	echo "no ../shared/streams: the recordings are skipped"
fi

# Each benchmark checks its contender's answer, so run the smallest once.
go -C assembler/sdks test -trimpath -bench '/fragments=1000$' -benchtime 1x .
