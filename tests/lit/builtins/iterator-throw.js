// An exception that passes through iterator helpers is reported where it was thrown.
// RUN: not seafan %s 2>&1 | FileCheck %s
function refuse() {
  // CHECK: iterator-throw.js:[[@LINE+1]]
  throw 'no';
}
[1].values().map(refuse).filter(Boolean).toArray();
