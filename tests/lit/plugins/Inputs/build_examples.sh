#!/usr/bin/env bash
# Usage: build_examples.sh PREFIX FOLDER. Builds in FOLDER each example that PREFIX has, and runs the tests it declares.
set -euo pipefail
shopt -s nullglob

examples=$1/share/doc/seafan/examples
for example in "$examples"/pass "$examples"/policy "$examples"/papers/*/; do
  build=$2/$(basename "$example")
  cmake -S "$example" -B "$build" -G Ninja -DCMAKE_PREFIX_PATH="$1"
  cmake --build "$build"
  ctest --test-dir "$build" --no-tests=error --output-on-failure
done
