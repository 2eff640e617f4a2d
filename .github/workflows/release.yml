name: Release

on:
  push:
    tags: ["*/v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  actions: write
  contents: write

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: tools/run computespec release "$GITHUB_REF_NAME" --output build/release
      - name: Publish the release, and have the site built again
        env:
          GH_TOKEN: ${{ github.token }}
        # By default, Pages takes a deployment only from the default branch.
        run: |
          gh release create "$GITHUB_REF_NAME" build/release/*.tar.gz* \
            --verify-tag --title "$GITHUB_REF_NAME" --notes-file build/release/*.notes.md
          gh workflow run site.yml
