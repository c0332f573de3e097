name: Output contract
description: Fail a change whose CLI output lost a required key, a digest or an instruction, unless a migration declares it.
branding:
  icon: check-square
  color: purple

inputs:
  root:
    description: The folder that holds contracts/, relative to the workspace.
  base:
    description: A branch, tag or commit to compare with, in place of the one that the event names.
  live:
    description: Build and run the base instead of reading its golden files.
    default: "false"
  cases:
    description: Contract names, case ids or globs, separated by whitespace. All by default.
  cli:
    description: Start the candidate this way, in place of each contract's cli.
  repeat:
    description: Run each case this often; output that differs between runs is invalid.
  jobs:
    description: Cases to run at once. By default the number of cores.
  shard:
    description: Check part I of N, written I/N. A later job merges the parts with `reports`.
  reports:
    description: Merge these JSON reports instead of running the cases. Files, folders or globs, one a line.
  fail-on:
    description: The mildest verdict that fails the job, fail or review.
    default: fail
  require-approval:
    description: >-
      none, migrations or review. Fail the job until someone with write access, other than the author, has approved
      the head commit of a pull request that has a pending migration, or, with review, anything to review.
    default: none
  comment:
    description: Keep one comment on the pull request up to date.
    default: "true"
  name:
    description: Tells apart the comments of two uses that have the same workflow, job, matrix values, root and cases.
  token:
    description: Fetches the base, reads reviews and writes the comment. The step that runs the target does not get it.
    default: ${{ github.token }}

outputs:
  verdict:
    description: pass, review, fail or invalid.
    value: ${{ steps.publish.outputs.verdict }}
  report:
    description: The path of the JSON report.
    value: ${{ steps.publish.outputs.report }}
  approval:
    description: not-needed, approved, missing or unverified.
    value: ${{ steps.publish.outputs.approval }}

runs:
  using: composite
  steps:
    - name: Build contract
      id: build
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/build-action.sh"

    - name: Find the base
      id: prepare
      shell: bash
      env:
        CONTRACT_NODE: ${{ steps.build.outputs.node }}
        INPUT_ROOT: ${{ inputs.root }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_LIVE: ${{ inputs.live }}
        INPUT_CASES: ${{ inputs.cases }}
        INPUT_CLI: ${{ inputs.cli }}
        INPUT_REPEAT: ${{ inputs.repeat }}
        INPUT_JOBS: ${{ inputs.jobs }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_REPORTS: ${{ inputs.reports }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_REQUIRE_APPROVAL: ${{ inputs.require-approval }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_NAME: ${{ inputs.name }}
        INPUT_MATRIX: ${{ toJSON(matrix) }}
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_JOB_TOKEN: ${{ github.token }}
      run: exec "$CONTRACT_NODE" "$GITHUB_ACTION_PATH/dist/action.js" prepare

    # With `exec`, no process that saw a withheld variable stays above the target.
    - name: Check the output
      shell: bash
      env:
        CONTRACT_NODE: ${{ steps.build.outputs.node }}
        CONTRACT_WITHHELD: ${{ steps.prepare.outputs.withheld }}
        INPUT_PLAN: ${{ steps.prepare.outputs.plan }}
      run: |
        unsets=()
        while IFS= read -r name; do unsets+=(-u "$name"); done <<< "$CONTRACT_WITHHELD"
        exec env "${unsets[@]}" "$CONTRACT_NODE" "$GITHUB_ACTION_PATH/dist/action.js" check

    - name: Publish the verdict
      id: publish
      if: ${{ !cancelled() && steps.prepare.outcome == 'success' }}
      shell: bash
      env:
        CONTRACT_NODE: ${{ steps.build.outputs.node }}
        INPUT_PLAN: ${{ steps.prepare.outputs.plan }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: exec "$CONTRACT_NODE" "$GITHUB_ACTION_PATH/dist/action.js" publish
