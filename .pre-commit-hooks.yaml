- id: toolcallvet
  name: toolcallvet
  description: Find mistakes in code that accumulates streamed LLM tool calls.
  language: golang
  entry: toolcallvet
  # A finding can depend on any file of its package, so the hook takes packages.
  args: [./...]
  pass_filenames: false
  types: [go]
