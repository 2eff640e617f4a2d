name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      image: python:3.11-bookworm
      # The test cluster runs in a network namespace of its own.
      options: --privileged
    steps:
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/checkout@v7
        with:
          # With a release's commit, its cases and rules are run as well.
          fetch-depth: 0
      - run: git config --global --add safe.directory "$PWD"
      - run: bash .ci/run

  compatibility:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - name: Compare with the pull request's base
        shell: bash
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: tools/run computespec compat --against "$BASE" --format markdown | tee -a "$GITHUB_STEP_SUMMARY"
