#!/usr/bin/env bash
# Pulls the real large model, and checks it on the dev sets. It needs the corpora in LIMERIC_DATA and, the first time,
# the network. Two cores take about ten minutes. Its arguments go to internal/cmd/measure, such as --cases FILE.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
go build -o "$scratch" ./cmd/limeric ./internal/cmd/measure
"$scratch/limeric" pull large

# Each is about a point under the model card's figure.
"$scratch/measure" large --only '^(ontogum-text|litbank|gap|winobias|redocred|.*\.txt)$' "$@" \
  --least 'ontogum-text/conll=70.2;litbank/conll=77.6;gap/f1=88.3;winobias/anti=88' \
  --least 'redocred/organisations-typed=79.2;redocred/aliases=73.3'

# Memory must not grow with the text, so the start of a novel shows the peak.
novel=("$LIMERIC_DATA"/litbank/original/766_*)
(gzip -dcf "${novel[0]}" || true) | head -c 150000 >"$scratch/novel.txt"
python3 - "$scratch/limeric" resolve --model large --jobs 2 "$scratch/novel.txt" -o "$scratch/novel.jsonl" <<'PYTHON'
import resource, subprocess, sys, time

start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
print(f"150 kB of a novel on two cores: {time.perf_counter() - start:.0f} s, and {peak:.0f} MB at the peak")
sys.exit("over 800 MB" if peak > 800 else 0)
PYTHON
