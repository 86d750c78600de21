#!/usr/bin/env bash
# Cross-builds for AArch64 and runs the suites under qemu-user: check_aarch64.sh FOLDER LIBRARY_PACKAGES...
# With STEPS set, it takes only those of: build smoke unit js lit fuzz shared test262
set -euo pipefail

source=$(dirname "$(dirname "$(realpath "$0")")")
shared=$source/../shared
build=$1
sysroot=$build/root
emulated=$build/emulated
jobs=${JOBS:-$(nproc)}
shift
libraries=("$@")

# Apt keeps its state in the build folder, so this needs no privilege and leaves the machine's own packages alone.
make_sysroot() {
  local state=$build/apt package
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User=root
    -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state")
  mkdir -p "$state/lists/partial" "$state/archives/partial" "$sysroot"
  touch "$state/status"
  "${apt[@]}" update
  "${apt[@]}" install --yes --download-only --no-install-recommends libstdc++-12-dev "${libraries[@]}"
  # Of LLVM, only the headers and the static libraries.
  (cd "$state/archives" && "${apt[@]}" download llvm-19-dev)
  for package in "$state"/archives/*.deb; do dpkg -x "$package" "$sysroot"; done
  find "$sysroot" -type l -lname '/*' -printf '%l\0%p\0' |
    while read -r -d '' target && read -r -d '' link; do ln -sfn "$sysroot$target" "$link"; done
  rm -r "$state"
  touch "$sysroot/complete"
}

step_build() {
  local command
  [[ -f $sysroot/complete ]] || make_sysroot
  cmake -S "$source" -B "$build" -G Ninja --log-level=WARNING --no-warn-unused-cli \
    --toolchain "$source/cmake/aarch64.cmake" -DCMAKE_SYSROOT="$sysroot"
  ninja -C "$build" -j "$jobs" seafan seafan-opt backend_test runtime_test
  mkdir -p "$emulated"
  for command in seafan seafan-opt; do
    printf '#!/usr/bin/env bash\nexec qemu-aarch64 -L %q -0 %q %q "$@"\n' "$sysroot" "$command" "$build/bin/$command" \
      >"$emulated/$command"
    chmod +x "$emulated/$command"
  done
}

# qemu keeps a record of each page that is reserved, and for the heap's 32 GB that takes most of a short run. Under a
# limit, in gigabytes, the heap reserves a third of it.
limit_addresses() { ulimit -v $(($1 << 20)); }

step_unit() { ctest --test-dir "$build" --output-on-failure --no-tests=error -R '^unit/(backend|runtime)$'; }

run_js() { "$source/tests/run_js.py" "$emulated/seafan" --jobs="$jobs" --timeout=900 "$@"; }

step_smoke() {
  run_js --mode=baseline --mode=fast-deopt --mode=stress-deopt \
    "$source"/tests/js/optimizer/{calls,exits,many-blocks,views,zero-at-exit}.js
}

step_js() {
  limit_addresses 12
  run_js --mode=default --mode=baseline --mode=fast-deopt --mode=stress-deopt
}

step_lit() {
  limit_addresses 6
  python3 "$(llvm-config-19 --prefix)/build/utils/lit/lit.py" --succinct --verbose --workers="$jobs" --param "bin=$emulated" \
    --param emulated "$source"/tests/lit/{fast,processors,seafan-opt/{listings,run}.sea,optimizer/kernels.test,reports/samples.test}
}

step_fuzz() {
  limit_addresses 6
  "$source/tools/seafan-fuzz" --seafan="$emulated/seafan" --jobs="$jobs" --timeout=200 --count=2000 \
    --themes=general,variants,tables,forwarding,numerics,drift,loops,library,words \
    --engines=baseline,stressed-fast,native --native-share=20
}

has_shared() {
  [[ -d $shared/$1 ]] && return
  echo "check_aarch64: a step was not run, since there is no folder $shared/$1" >&2
  return 1
}

step_shared() {
  local backend stress folder
  has_shared cases || return 0
  limit_addresses 6
  for backend in fast llvm; do
    for stress in "" "--always-opt --stress-deopt=89"; do
      for folder in cases faults/optimizer; do
        echo -n "$folder, --backend=$backend $stress: "
        EXPECT_TIMEOUT=900 "$shared/tools/expect" "$emulated/seafan --allow-natives-syntax --backend=$backend $stress" "$shared/$folder"
      done
    done
  done
}

step_test262() {
  has_shared test262 || return 0
  limit_addresses 3
  python3 "$shared/tools/test262" "$emulated/seafan --ignore-unhandled-promises" --every 11 --jobs "$jobs" --timeout 300 --at-least 99.5
}

for step in ${STEPS:-build smoke unit js lit fuzz shared test262}; do ("step_$step"); done
