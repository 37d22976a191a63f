- id: termcast-validate
  name: Validate .cub maps
  entry: termcast --validate
  language: python
  files: (?i)\.cub$
