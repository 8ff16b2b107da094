- id: citations-check
  name: Check citations
  description: Fails if a Markdown report has a citation that leads nowhere.
  entry: citations check --each
  language: python
  types: [markdown]
  require_serial: true # one process, so that the sources are read once
