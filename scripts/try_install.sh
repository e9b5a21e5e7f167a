#!/usr/bin/env bash
# Installs Limeric in each way that docs/using/install.md gives, outside the clone, and resolves a text with each.
# The archive and the wheel are this machine's, from a folder that scripts/release.py has filled.
#
#   scripts/try_install.sh dist
#   scripts/try_install.sh dist archive go    only some of: archive, wheel, git, go
set -euo pipefail
clone=$(cd "$(dirname "$0")/.." && pwd)
release=$(cd "${1:?usage: scripts/try_install.sh FOLDER [WAY...]}" && pwd)
shift
[ $# -gt 0 ] || set -- archive wheel git go
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
without_go=/usr/bin:/bin

# prints WANTED COMMAND... fails unless the command succeeds and its output holds the text.
prints() {
  local got
  got=$("${@:2}")
  [[ $got == *"$1"* ]] && return
  printf '%s\nprints\n%s\nwhich lacks\n%s\n' "${*:2}" "$got" "$1" >&2
  return 1
}

try_command() {
  prints "(commit $(git -C "$clone" rev-parse --short=12 HEAD)" env -i "$1" --version
  for model in fast accurate; do
    prints "Priya lost Priya's key." env -i "$1" rewrite --model "$model" <<<'Priya lost her key.'
  done
  prints 'model large (' env -i "$1" --version
  prints '"text":"her"' env -i "$1" resolve <<<'Priya lost her key.'
}

# try_pip ARGUMENT... installs into a new environment, as on a machine without Go.
try_pip() {
  python3 -m venv env
  PATH=$without_go env/bin/pip install --quiet --disable-pip-version-check "$@"
  try_command env/bin/limeric
  prints Priya env -i env/bin/python -c 'import limeric; print(limeric.Resolver().resolve("Priya lost her key.").entities[0].name)'
}

try_archive() {
  (cd "$release" && shasum --algorithm 256 --check --quiet SHA256SUMS)
  tar -xf "$release"/limeric-*-"$(go env GOHOSTOS)-$(go env GOHOSTARCH)".tar.gz --strip-components 1
  try_command ./limeric
  prints 'Marta Lindqvist' ./limeric resolve examples/lighthouse.txt
  cmp NOTICE "$clone/NOTICE"
  for module in $(go version -m limeric | awk '$1 == "dep" { print $2 }'); do
    prints "==== $module " grep '^====' THIRD-PARTY-NOTICES
  done
}

try_wheel() { try_pip --no-index --find-links "$release" limeric; }

try_git() { try_pip "git+file://$clone"; }

# The commands, the program and what it prints are those of the manual.
try_go() {
  local page=$clone/docs/using/go.md
  block() { awk -v start="\`\`\`$1" '$0 == "```" && inside { exit } inside; $0 == start { inside = 1 }' "$page"; }
  block go >main.go
  prints "$(block text)" bash -ec "$(block sh | sed "s|PATH/TO/CLONE|$clone|")"
  go build -o program .
  if go version -m program | grep -E 'kong|prometheus'; then
    echo "the library links what only the command needs" >&2
    return 1
  fi
  if [ "$(wc -c <program)" -gt "$(cat "$clone"/model/{fast,accurate}/*.limeric | wc -c)" ]; then
    echo "the library links a model that the program does not name" >&2
    return 1
  fi
}

for way; do
  mkdir "$scratch/$way"
  cd "$scratch/$way"
  "try_$way"
  echo "ok  $way"
done
