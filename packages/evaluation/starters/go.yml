files:
  .github/workflows/ci.yml: |
    name: CI
    on: [push, pull_request]
    jobs:
      test:
        runs-on: ubuntu-latest
        steps:
          - uses: actions/checkout@v4
          - uses: actions/setup-go@v5
            with:
              go-version: "1.23"
          - run: go test ./...
  go.mod: |
    module example.com/project

    go 1.23
hidden:
  path: _hidden/check_test.go
  command: go test ./_hidden
  preamble: |
    package hidden

    import "testing"
