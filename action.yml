name: computespec
description: Check documents that say where compute runs, and annotate each finding.
branding:
  icon: check-circle
  color: blue

inputs:
  paths:
    description: Files and folders to check, one a line.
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

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.11"
        # The job's later steps keep the Python that they had.
        update-environment: false
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/tools/action.sh"
      # An expression inside `run` would be pasted into the script. Here it stays a value.
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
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
