# Copy this to .github/workflows/, and put in where you get Bartizan from and which commit.
name: Bartizan

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  security-events: write

jobs:
  scan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # `since` needs the merge base.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - id: bartizan
        uses: OWNER/bartizan@COMMIT
        with:
          since: ${{ github.event.pull_request.base.sha }}
      # Only whole scans are uploaded: code scanning takes what a report lacks as fixed.
      - if: ${{ !cancelled() && github.event_name == 'push' && steps.bartizan.outputs.sarif-file }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ steps.bartizan.outputs.sarif-file }}
