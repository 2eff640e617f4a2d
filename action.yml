name: computespec
description: Validate documents, lint and test schemas, catch breaking changes, or run every gate.
branding:
  icon: check-circle
  color: blue

inputs:
  command:
    description: >-
      validate, check, lint, compat, diff or mutate. By default, check where the manifest lists
      only schemas and no paths or schema are given, and else validate.
    default: ""
  paths:
    description: Files and folders to check, one a line. For lint, compat and diff, the schema files.
    default: .
  exclude:
    description: Globs to leave out, one a line.
    default: ""
  family:
    description: Judge named files as this family; in a folder, check only its documents.
    default: ""
  schema:
    description: A JSON Schema to judge the files by, in place of the compute specification.
    default: ""
  dialect:
    description: The draft of a schema that names none.
    default: ""
  resolve:
    description: Schemas, or folders of them, that the schema may refer to, one a line.
    default: ""
  formats:
    description: With true, the schema's format keywords assert.
    default: "false"
  standalone:
    description: With true, give no document a root, and so read no other file.
    default: "false"
  catalog:
    description: A file or URL that lists the sizes on offer.
    default: ""
  fail-on-warning:
    description: With true, a warning fails the step too.
    default: "false"
  sarif-file:
    description: Also write a SARIF log to this file.
    default: ""
  junit-file:
    description: Also write a JUnit report to this file.
    default: ""
  spec-url:
    description: Where this action's repository is published, for the links in the SARIF log.
    default: ""
  sites:
    description: The folder of a Lean package, to check which sites it credits as well.
    default: ""
  against:
    description: For compat, diff and mutate, the revisions to compare with, one a line. By default, where a pull request left its base.
    default: ""
  direction:
    description: For compat, backward (the default), forward or full.
    default: ""
  accept:
    description: For compat and lint, the file of reviewed changes and findings.
    default: ""
  allow-new-properties:
    description: For compat. With true, a property that is newly declared in an open object passes.
    default: "false"
  valid:
    description: For mutate, the files and folders that the schema has to accept, one a line.
    default: ""
  invalid:
    description: For mutate, those that it has to reject.
    default: ""
  tests:
    description: For mutate, test files, or folders of them.
    default: ""
  min-score:
    description: For mutate, the share of the edits that the tests have to catch.
    default: ""
  gates:
    description: For check, the gates to run, one a line. By default, all.
    default: ""
  spec:
    description: The folder of a manifest. The rules of its families are then run.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: "3.11"
        # The job's later steps keep the Python that they had. The script finds libpython itself.
        update-environment: false
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/tools/action.sh"
      # An expression inside `run` would be pasted into the script. Here it stays a value.
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_EXCLUDE: ${{ inputs.exclude }}
        INPUT_FAMILY: ${{ inputs.family }}
        INPUT_SCHEMA: ${{ inputs.schema }}
        INPUT_DIALECT: ${{ inputs.dialect }}
        INPUT_RESOLVE: ${{ inputs.resolve }}
        INPUT_FORMATS: ${{ inputs.formats }}
        INPUT_STANDALONE: ${{ inputs.standalone }}
        INPUT_CATALOG: ${{ inputs.catalog }}
        INPUT_FAIL_ON_WARNING: ${{ inputs.fail-on-warning }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_JUNIT_FILE: ${{ inputs.junit-file }}
        INPUT_SPEC_URL: ${{ inputs.spec-url }}
        INPUT_SITES: ${{ inputs.sites }}
        INPUT_AGAINST: ${{ inputs.against }}
        INPUT_DIRECTION: ${{ inputs.direction }}
        INPUT_ACCEPT: ${{ inputs.accept }}
        INPUT_ALLOW_NEW_PROPERTIES: ${{ inputs.allow-new-properties }}
        INPUT_VALID: ${{ inputs.valid }}
        INPUT_INVALID: ${{ inputs.invalid }}
        INPUT_TESTS: ${{ inputs.tests }}
        INPUT_MIN_SCORE: ${{ inputs.min-score }}
        INPUT_GATES: ${{ inputs.gates }}
        INPUT_SPEC: ${{ inputs.spec }}
