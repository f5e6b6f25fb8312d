# How this project lints itself. To lint with toolcallvet, see .golangci.example.yml.
version: "2"

run:
  build-tags: [routes]

linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - forbidigo
    - gochecknoinits
    - misspell
    - modernize
    - nolintlint
    - unconvert
    - unparam
  settings:
    # golangci-lint accepts no linter that can end its process.
    forbidigo:
      forbid:
        - pattern: ^(panic|os\.Exit|log\.(Fatal|Panic).*)$
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      - linters: [forbidigo]
        path-except: ^(analyzer|plugin|internal/relevance)/
      - linters: [forbidigo]
        path: _test\.go$
      - linters: [gochecknoinits]
        path: ^plugin/

issues:
  max-same-issues: 0
  max-issues-per-linter: 0
