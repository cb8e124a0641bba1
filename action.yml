name: Bartizan scan
description: Scans code, templates and configuration for flaws and secrets. No code leaves the runner.

inputs:
  path:
    description: The folder to scan.
    default: .
  since:
    description: Report only on what has changed since the merge base with this ref.
    default: ''
  baseline:
    description: An earlier JSON or SARIF report, whose findings do not fail the step.
    default: ''
  fail-on:
    description: The mildest severity that fails the step, or none.
    default: high

outputs:
  sarif-file:
    description: The report for github/codeql-action/upload-sarif. Empty if the scan could not start.
    value: ${{ steps.scan.outputs.sarif-file }}

runs:
  using: composite
  steps:
    - id: scan
      shell: bash
      env:
        SCAN_PATH: ${{ inputs.path }}
        SINCE: ${{ inputs.since }}
        BASELINE: ${{ inputs.baseline }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: |
        token=$(node -p 'crypto.randomUUID()')
        sarif="$RUNNER_TEMP/bartizan-$token.sarif"
        status=0
        # The log quotes scanned code, which must not be able to give the runner commands.
        echo "::stop-commands::$token"
        node "$GITHUB_ACTION_PATH/tools/scan-from-source.js" \
          --fail-on "$FAIL_ON" --sarif-file "$sarif" \
          ${SINCE:+"--since=$SINCE"} ${BASELINE:+"--baseline=$BASELINE"} \
          -- "$SCAN_PATH" 2>&1 || status=$?
        echo "::$token::"
        if [ -f "$sarif" ]; then echo "sarif-file=$sarif" >> "$GITHUB_OUTPUT"; fi
        exit "$status"
