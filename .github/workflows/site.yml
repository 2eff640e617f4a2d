name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - name: Write the table of implementations
        run: |
          npm ci --silent --ignore-scripts --prefix examples/adapters/node-ajv
          tools/run python tools/implementations.py
      - run: tools/run computespec site --mutation
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: build/site
          include-hidden-files: true
