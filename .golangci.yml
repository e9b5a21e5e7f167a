version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - lll
    - misspell
    - revive
    - unconvert
    - unparam
  settings:
    lll:
      line-length: 120
    misspell:
      mode: restricted
  exclusions:
    presets:
      - std-error-handling
    rules:
      # A struct tag cannot be broken.
      - linters: [lll]
        source: 'help:"'
formatters:
  enable:
    - gofmt
