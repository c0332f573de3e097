#!/usr/bin/env bash
# Releases a scratch clone of HEAD, installs its tag and its tarball with each package manager named, and checks a
# project with each install. A manager is a command: bench/installs.sh npm "npx npm@12" pnpm yarn bun
set -euo pipefail
export CI=1 DO_NOT_TRACK=1 NO_UPDATE_NOTIFIER=1 YARN_ENABLE_TELEMETRY=0
repo=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

git clone --quiet --no-tags "$repo" "$scratch/contract.git"
cd "$scratch/contract.git"
ln -s "$repo/node_modules" node_modules
git config user.name Test
git config user.email test@example.com
node scripts/release.js >/dev/null
# Git reads this address from the scratch folder.
export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$scratch/.insteadOf" GIT_CONFIG_VALUE_0=https://example.invalid/

install_and_check() {
  echo '{ "name": "user", "private": true }' >package.json
  # npm 12 installs from git only when told to, and Yarn 4 needs a name and is told to write node_modules.
  npm_config_allow_git=root YARN_NODE_LINKER=node-modules YARN_APPROVED_GIT_REPOSITORIES='**' $1 add -D "output-contract@$2" &&
    echo '{"id":1}' >out &&
    node_modules/.bin/contract init list -- cat '{root}/out' &&
    node_modules/.bin/contract check &&
    node_modules/.bin/contract help check &&
    echo '{}' >out &&
    { node_modules/.bin/contract check || [ $? = 1 ]; } | grep required-missing
}

status=0
for manager in "$@"; do
  for source in "git+https://example.invalid/contract.git#$(git tag)" "file:$(echo "$PWD"/*.tgz)"; do
    if (cd "$(mktemp -d "$scratch/user-XXXXXX")" && install_and_check "$manager" "$source") >"$scratch/log" 2>&1; then
      echo "ok      $manager $(cd / && $manager --version) ${source##*/}"
    else
      echo "FAILED  $manager ${source##*/}"
      tail -n 15 "$scratch/log"
      status=1
    fi
  done
done
exit $status
