# "golangci-lint custom" reads this file, and writes ./custom-gcl with the plugin inside.
version: v2.15.0
plugins:
  - module: github.com/toolcallvet/toolcallvet
    import: github.com/toolcallvet/toolcallvet/plugin
    # Where your checkout of toolcallvet is.
    path: .
