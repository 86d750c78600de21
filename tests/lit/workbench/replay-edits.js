// RUN: rm -rf %t && seafan --allow-natives-syntax --record=%t %s && cp %t/sum-0.json %t.json
// RUN: seafan-opt %t.json > %t.clean && FileCheck %s --check-prefix=PLAIN < %t.clean
// PLAIN-NOT: HasShape
// PLAIN:     CheckedInt32Add

// RUN: seafan-opt %t.json --run '{x: 1}' '{y: 0, x: 2}' | FileCheck %s --check-prefix=VALUE
// VALUE: @sum returns 3

// The load of a.x is shown the shape of b.
// RUN: B=$(grep -o '"GetNamedProperty a1.*' %t.json | grep -o '"@s[0-9]*"')
// RUN: sed "/GetNamedProperty a0/s/\"shapes\": \[/&$B, /" %t.json > %t.edited.json
// RUN: seafan-opt %t.edited.json 2>&1 | FileCheck %s --check-prefix=POLYMORPHIC
// POLYMORPHIC-NOT: note:
// POLYMORPHIC:     HasShape<{{.*}}> a0

// RUN: grep -v '"@x", "Get"' %t.json | sed -z 's/,\n *\]/]/g' | seafan-opt --emit=none 2>&1 | FileCheck %s --check-prefix=LACK
// LACK: note: the recording lacks {{.*}}x

// RUN: (printf '\xef\xbb\xbf'; sed 's/$/\r/' %t.json) > %t.saved.json && seafan-opt %t.saved.json | diff %t.clean -

// RUN: head -n 9 %t.json | not seafan-opt 2>&1 | FileCheck %s --check-prefix=CUT
// CUT: [stdin]:{{9|10}}:{{[0-9]+}}: error: {{.*}}end

// RUN: sed 's/"version": 1/"version": 2/' %t.json | not seafan-opt 2>&1 | FileCheck %s --check-prefix=VERSION
// VERSION: [stdin]:3:{{[0-9]+}}: error: this is version 2 of the recording format, but this Seafan reads version 1

// RUN: sed 's/"hints": \["Smi"/"hints": ["Dubble"/' %t.json | not seafan-opt 2>&1 | FileCheck %s --check-prefix=TYPO
// TYPO: [stdin]:{{[0-9]+}}:{{[0-9]+}}: error: {{.*}}'Dubble'{{.*}}Double

// RUN: sed 's/"code": "/&00/' %t.json | not seafan-opt 2>&1 | FileCheck %s --check-prefix=BYTECODE
// BYTECODE: error: the checksum is wrong

// RUN: not seafan --record=%t.json/folder -e 1 2>&1 | FileCheck %s --check-prefix=FOLDER
// FOLDER: --record: cannot write {{.*}}folder: Not a directory

function sum(a, b) { return a.x + b.x; }
for (let i = 0; i < 5; i++) sum({ x: i }, { y: 0, x: 1 });
%OptimizeFunctionOnNextCall(sum);
sum({ x: 1 }, { y: 0, x: 1 });
