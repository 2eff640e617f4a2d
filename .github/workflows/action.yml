# Uses the action as another repository would, which also has actionlint check action.yml.
name: Action

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  examples:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
      - name: The examples pass
        uses: ./
        with:
          paths: |
            examples/blueprint
            examples/component
            examples/listing
          sarif-file: build/computespec.sarif
      - run: test -s build/computespec.sarif

      - run: sed 's/^specVersion:.*/specVersion:/' examples/listing/minimal.yaml > build/spoilt.yaml
      - name: A faulty document fails
        id: faulty
        uses: ./
        continue-on-error: true
        with:
          paths: build/spoilt.yaml
      - env:
          OUTCOME: ${{ steps.faulty.outcome }}
        run: test "$OUTCOME" = failure
