// REQUIRES: llvm
// RUN: sh -c 'echo $$; exec seafan --allow-natives-syntax --always-sparkplug --perf-basic-prof %s' > %t.pid
// RUN: mv /tmp/perf-`cat %t.pid`.map %t.map && FileCheck %s < %t.map

// CHECK: {{^[0-9a-f]+ [0-9a-f]+}} JS:^next {{.*}}perf-map.js:[[#@LINE+2]]:
// CHECK: {{^[0-9a-f]+ [0-9a-f]+}} JS:*next {{.*}}perf-map.js:[[#@LINE+1]]:
function next(n) {
  return n + 1;
}
next(1);
next(1);
%OptimizeFunctionOnNextCall(next);
next(2);
