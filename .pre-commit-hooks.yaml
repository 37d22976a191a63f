- id: termcast-validate
  name: Validate .cub maps
  entry: termcast --validate --changed
  language: python
  # pre-commit passes no deleted file, so the hook runs every time and asks git for those.
  always_run: true
  require_serial: true
