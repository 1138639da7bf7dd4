#!/usr/bin/env bash
# Rewrites ladder.md and its plot from the current rules and monsters.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "$0")"
if [[ -z ${HIGHLANDER:-} ]]; then
    cargo build --release --quiet --package highlander
    HIGHLANDER=${CARGO_TARGET_DIR:-../target}/release/highlander
fi

show() {
    printf '\n```console\n$ highlander %s\n' "$*"
    "$HIGHLANDER" "$@"
    echo '```'
}

page=$(
    echo '# The ladder'
    echo
    echo "The current results, written by \`docs/ladder.sh\`."
    echo '[tournament.md](tournament.md) explains the figures and the surprises.'
    printf '\n## 2014\n\n![Rating against challenge rating](ladder.svg)\n'
    show tournament --runs 20 --seed 1 --top 10 --svg ladder.svg
    printf '\n## 2024\n'
    show tournament --runs 20 --seed 1 --top 10 --edition 2024
    printf '\n## One monster\n'
    show rate troll --seed 1
    printf '\n## The error of a rating\n'
    show rate --audit --seed 1
)
echo "$page" >ladder.md
