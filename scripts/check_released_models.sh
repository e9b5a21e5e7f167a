#!/usr/bin/env bash
# Takes the models of release 0.1.0 from git, and checks that today's code opens them and scores within a point
# of what that release did: CoNLL F1 on the plain text of OntoGUM dev. Needs the clone's history, jq, and the
# corpora in LIMERIC_DATA.
#
#   scripts/check_released_models.sh         both models
#   scripts/check_released_models.sh fast
set -euo pipefail
cd "$(dirname "$0")/.."
commit=f5bbd8d
key=${LIMERIC_DATA:?set it to the folder that docs/research/data.md describes}/ontogum-text/dev.jsonl
[ $# -gt 0 ] || set -- fast accurate

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
go build -o "$scratch/limeric" ./cmd/limeric

status=0
for name; do
  case $name in
    fast) before=62.83 ;;
    accurate) before=65.48 ;;
    *) echo "usage: scripts/check_released_models.sh [fast] [accurate]" >&2; exit 2 ;;
  esac
  git show "$commit:model/$name/$name.limeric" >"$scratch/$name.limeric"
  "$scratch/limeric" resolve --model "$scratch/$name.limeric" -o "$scratch/$name.jsonl" "$key"
  now=$("$scratch/limeric" score --json "$key" "$scratch/$name.jsonl" | jq -e '.conll * 100 | round / 100')
  echo "$name of $commit: $now now, $before then"
  if ! jq -en "$now - $before | fabs <= 1" >/dev/null; then
    echo "$name is more than a point away" >&2
    status=1
  fi
done
exit "$status"
