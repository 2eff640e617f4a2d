# A thin front: every task is one or two commands that also work without Task.
version: "3"

tasks:
  default:
    cmds: [task --list]
    silent: true

  bundle:
    desc: Write every generated file
    cmds: [tools/run computespec bundle]

  check:
    desc: Run every linter and every gate
    cmds:
      - task: check:format
      - task: check:types
      - task: check:imports
      - task: check:shell
      - task: check:workflow
      - tools/run computespec check

  check:format:
    desc: Lint the Python code and check its layout
    cmds: [tools/run ruff check ., tools/run ruff format --check .]

  check:types:
    desc: Type-check the source, strictly
    cmds: [tools/run mypy]

  check:imports:
    desc: Check that imports run one way
    cmds: [tools/run lint-imports --no-logo]

  check:schema:
    desc: Check the bundles against the metaschema, and that three engines agree
    cmds: [tools/run computespec check schema engines]

  check:drift:
    desc: Check that no generated file is stale
    cmds: [tools/run computespec check drift]

  check:examples:
    desc: Validate the examples and the blocks inside the prose, and hold the prose to the schemas
    cmds: [tools/run computespec check examples prose agreement]

  check:conformance:
    desc: Check the cases, run them, and check the ledger
    cmds: [tools/run computespec check cases conformance ledger]

  check:shell:
    desc: Run shellcheck on every shell script
    cmds:
      - git grep --untracked -lzE '^#!/(usr/)?bin/(env )?(ba)?sh' -- .ci tools ':!*.py' | xargs -0 shellcheck

  check:workflow:
    desc: Run actionlint on the workflows
    cmds: [actionlint]

  ci:test:
    desc: Run the tests
    cmds: ["tools/run pytest {{.CLI_ARGS}}"]

  slurm:test:
    desc: Install a one-node Slurm and run the tests that need it (Debian, as root)
    cmds: [tools/slurm/install, tools/run pytest -m provisioned tools/tests/compute/slurm/cluster]

  implementations:
    desc: Run the corpus on the real implementations and write their table for the site (takes minutes)
    cmds:
      - npm ci --silent --ignore-scripts --prefix examples/adapters/node-ajv
      - tools/run python tools/implementations.py

  mutate:rules:
    desc: Mutate the families' Python with mutmut, with the corpus as the only test (takes minutes)
    env: {PYTHONPATH: build/mutmut}
    cmds:
      - test -d build/mutmut || tools/run python -m pip install --quiet --target build/mutmut mutmut==3.10.0
      - "tools/run nice python -m rule_mutants {{.CLI_ARGS}}"

  mutate:prose:
    desc: Edit the prose one fact at a time, and count the edits that the agreement gate notices
    cmds: ["tools/run nice python tools/prose_mutants.py {{.CLI_ARGS}}"]

  site:
    desc: Build the specification as a static site, with its mutation figures, in build/site
    cmds: [tools/run computespec site --mutation]

  benchmark:
    desc: Run one benchmark, as in `task benchmark -- validate`
    cmds: ["tools/run python tools/benchmarks/{{.CLI_ARGS}}.py"]

  release:
    desc: Check, record and pack a release, as in `task release -- blueprint`
    cmds: ["tools/run computespec release {{.CLI_ARGS}}"]

  lock:
    desc: Pin the versions in tools/requirements.txt again (needs uv)
    cmds:
      - >-
        uv pip compile --quiet pyproject.toml --all-extras --group dev --universal
        --python-version 3.11 --no-annotate --custom-compile-command "task lock"
        --output-file tools/requirements.txt {{.CLI_ARGS}}
