files:
  .github/workflows/ci.yml: |
    name: CI
    on: [push, pull_request]
    jobs:
      test:
        runs-on: ubuntu-latest
        steps:
          - uses: actions/checkout@v4
          - uses: actions/setup-python@v5
            with:
              python-version: "3.12"
          - run: python -m unittest discover -v -s tests
  .gitignore: |
    __pycache__/
hidden:
  path: _hidden/check.py
  command: python -m unittest _hidden.check
  preamble: |
    import unittest
