name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  release:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag is the manifest's version
        run: test "v$(jq -r .version custom_components/run_once/manifest.json)" = "$GITHUB_REF_NAME"
      - name: Publish the zip
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" "$(scripts/release)" --notes-file CHANGELOG.md
