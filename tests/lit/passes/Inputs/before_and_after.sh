#!/usr/bin/env bash
# before_and_after.sh FIXTURE GRAPH ARGUMENTS...: runs the graph as it is written and after the passes of the fixture's
# first line, on every back end. Prints the result if all agree, and otherwise fails.
set -euo pipefail
passes=$(grep -o -m 1 -e '--passes=[-a-z,]*' "$1")
results=$(for flags in --backend={graph,fast,llvm}\ {--passes=none,"$passes"}; do
  read -ra words <<<"$flags"
  seafan-opt "$1" "${words[@]}" --trace-turbo-filter="$2" --run "${@:3}"
done | uniq)
echo "$results"
[[ $results != *$'\n'* ]]
