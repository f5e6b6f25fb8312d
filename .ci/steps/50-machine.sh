# Compares the machine with the compiler: on the fixtures and witnesses, on Go's own tests, and on common modules.
go test ./analyzer/internal/interp -count=1 -run 'Fixtures|Goroot' -fixtures . -goroot .
go -C analyzer/internal/library/helpersamples test -trimpath .
