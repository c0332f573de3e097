#!/usr/bin/env bash
# Builds the Action in its own checkout, and names the Node that runs it.
# `actions/setup-node` would change the Node that the target and the job's later steps see.
set -euo pipefail

is_recent='const [major, minor] = process.versions.node.split(".").map(Number); process.exit(major * 1000 + minor >= 20019 ? 0 : 1)'
for candidate in node "${RUNNER_TOOL_CACHE:-}"/node/*/*/bin/node; do
  "$candidate" -e "$is_recent" 2> /dev/null || continue
  # A version manager's shim would choose again in another folder.
  node=$("$candidate" -p process.execPath)
  cd "$(dirname "$0")/.."
  [ -f dist/action.js ] || PATH="$(dirname "$node"):$PATH" "$node" scripts/build.js
  echo "node=$node" >> "$GITHUB_OUTPUT"
  exit 0
done

echo "::error::contract needs Node 20.19 or later, on PATH or in the runner's tool cache. Add actions/setup-node before this step."
exit 2
