#!/usr/bin/env bash
# Installs the committed package into new projects outside the checkout, as a stranger would, and runs the suite there.
# Usage: checks/install.sh <major version of Vitest>
set -euo pipefail
vitest_major=${1:?the major version of Vitest}
repo=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

(cd "$repo" && npm pack --silent --pack-destination "$scratch" >/dev/null)

try_install() {
  local project
  project=$(mktemp -d -p "$scratch")
  cd "$project"
  npm init -y >/dev/null
  npm install --silent --save-dev "$1" "vitest@$vitest_major" typescript @types/node
  npx evalbound init >/dev/null
  npm run --silent eval >eval.log || { cat eval.log; exit 1; }
  grep -q '"status": "pass"' reports/latest/summary.json
  test -s reports/latest/index.html
  npx evalbound check >/dev/null

  # The matchers must be typed: the suite compiles, and a wrong argument does not.
  printf '%s\n' "import 'evalbound'" "import { expect } from 'vitest'" '// @ts-expect-error' \
    "expect('a').toHaveAtMostWords('ten')" >evals/types.ts
  npx tsc --noEmit --strict --skipLibCheck --module preserve --target es2023 --types node evals/*.ts vitest.evals.config.mts
  echo "ok: Node $(node --version), Vitest $vitest_major, from $2"
}

try_install "$(echo "$scratch"/evalbound-*.tgz)" 'a tarball'
try_install "git+file://$repo#$(git -C "$repo" rev-parse HEAD)" 'a git URL'
