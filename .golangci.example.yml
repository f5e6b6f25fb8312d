# Merge this into your .golangci.yml, and run the binary that .custom-gcl.yml builds.
version: "2"

linters:
  enable:
    - toolcallvet
  settings:
    custom:
      toolcallvet:
        type: module
        description: Finds mistakes in code that accumulates streamed LLM tool calls.
        original-url: github.com/toolcallvet/toolcallvet
        settings:
          # Also report what needs a rare stream or rests on weaker evidence.
          strict: false
          # Rules to leave out, such as [flushorder, protocol]. "toolcallvet help" lists them.
          disable: []

issues:
  # By default golangci-lint hides a second issue on a line, issues beyond 3 with
  # one text, and issues beyond 50 from one linter.
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
