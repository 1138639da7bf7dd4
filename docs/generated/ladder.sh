#!/usr/bin/env bash
# Rewrites ladder.md and its plot from the current rules and monsters.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "$0")"
if [[ -z ${HIGHLANDER:-} ]]; then
    cargo build --release --quiet --package highlander
    HIGHLANDER=${CARGO_TARGET_DIR:-../../target}/release/highlander
fi

show() {
    printf '\n```console\n$ highlander %s\n' "$*"
    "$HIGHLANDER" "$@"
    echo '```'
}

# The ten monsters that gain most on open ground, and the ten that lose most.
movers() {
    local changes
    changes=$(
        for ground in pit open; do "$HIGHLANDER" tournament --runs 20 --seed 1 --ground "$ground" --csv | tail -n +2; done |
            awk -F, '{ won = 100 * $9 / ($9 + $10 + $11) }
                $3 in pit { printf "| %+.1f | %s | %.1f%% | %.1f%% |\n", won - pit[$3], $3, pit[$3], won }
                { pit[$3] = won }' |
            sort -t'|' -k2,2gr
    )
    printf '| Change | Monster | In the pit | On open ground |\n|---|---|---|---|\n'
    head -10 <<<"$changes"
    tail -10 <<<"$changes"
}

page=$(
    echo '# The ladder'
    echo
    echo "The current results, written by \`docs/generated/ladder.sh\`."
    echo '[tournament.md](../game-masters/tournament.md) explains the figures and the surprises.'
    printf '\n## 2014\n\n![Rating against challenge rating](ladder.svg)\n'
    show tournament --runs 20 --seed 1 --top 10 --svg ladder.svg
    printf '\n## 2024\n'
    show tournament --runs 20 --seed 1 --top 10 --edition 2024
    printf '\n## On open ground\n\nThe two start 60 feet apart.\n'
    show tournament --runs 20 --seed 1 --top 10 --ground open
    printf '\n### Against the pit\n\nThe change in the share of its fights that a monster wins, in points.\n\n'
    movers
    printf '\n## One monster\n'
    show rate troll --seed 1
    printf '\n## The error of a rating\n'
    show rate --audit --seed 1
)
echo "$page" >ladder.md
