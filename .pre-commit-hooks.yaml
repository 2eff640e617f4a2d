- id: computespec-validate
  name: computespec validate
  description: Check the changed documents, and every document whose root holds a change.
  language: python
  entry: computespec validate --changed
  # After `--`, a file whose name starts with a hyphen is not taken for a flag.
  args: [--]
  # An image or a log can invalidate a document, and so can a commit that only deletes.
  types: []
  always_run: true
  # Split among processes, the list would have one item checked and reported several times.
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: computespec-schema
  name: computespec validate --schema
  description: Check the changed files against a JSON Schema, which `args` names.
  language: python
  entry: computespec validate
  # Left empty, it asks for the schema rather than judge the files as something else.
  args: [--schema=, --]
  types_or: [json, yaml, toml]
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: computespec-compat
  name: computespec compat
  description: Check that the manifest's schemas, or else each changed one, still accept what they did.
  language: python
  # Not in `args`: a user who replaced those would have two changed files compared with each other.
  entry: computespec compat --against=HEAD --changed
  args: [--]
  files: (^|[./_-])schema\.(json|ya?ml)$
  # A manifest's schemas may have any name.
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: computespec-lint
  name: computespec lint
  description: Prove what is wrong with the manifest's schemas, or else with each changed schema.
  language: python
  entry: computespec lint --changed
  args: [--]
  files: (^|[./_-])schema\.(json|ya?ml)$
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: computespec-check
  name: computespec check
  description: Run every gate of the manifest.
  language: python
  entry: computespec check
  pass_filenames: false
  always_run: true
  stages: [pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: computespec-sites
  name: computespec sites
  description: Check that a Lean package credits only the sites that its committed receipts back.
  language: python
  entry: computespec sites
  pass_filenames: false
  always_run: true
  # Receipts are read at HEAD, so before a commit it would refuse the one that adds them.
  stages: [pre-push, manual]
  minimum_pre_commit_version: 3.2.0
