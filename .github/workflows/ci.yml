name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version: stable
      - run: go test ./...
      - run: for step in .ci/steps/[13]0-*.sh; do bash -euo pipefail "$step"; done
        env:
          TOOLS: ${{ runner.temp }}
