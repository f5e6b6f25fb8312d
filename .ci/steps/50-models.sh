# The machine's models of the large SDKs, against the SDKs themselves.
go -C analyzer/internal/library/sdks/samples test -trimpath .
