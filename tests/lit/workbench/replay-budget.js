// A replay with a larger budget inlines what a live run with that budget does, though the recorded run inlined less.
// DEFINE: %{live} = seafan --allow-natives-syntax --no-use-osr --trace-turbo-filter=main --print-ir
// DEFINE: %{larger} = --max-inlined-bytecode-size=2000 --max-inlined-bytecode-size-cumulative=5000 \
// DEFINE:   --max-inlined-bytecode-size-absolute=5000

// RUN: rm -rf %t && %{live} --record=%t %s | FileCheck %s --check-prefix=USUAL
// RUN: %{live} %{larger} %s | grep -o '^  inlining.*' > %t/live.txt
// RUN: seafan-opt %t/main-0.json %{larger} 2>&1 | grep -o '^  inlining.*\|^note.*' | diff %t/live.txt -
// RUN: FileCheck %s --check-prefix=LARGER < %t/live.txt

// USUAL:     graph @main
// USUAL-NOT: inlining
// USUAL:     CallFunction<@large

// LARGER-DAG: function=@large
// LARGER-DAG: function=@middle
// LARGER-DAG: function={{.*}}area

class Square {
  constructor(side) { this.side = side; }
  area() { return this.side * this.side; }
}
function middle(shape) { return shape.area() + 1; }
(0, eval)(`function large(shape, n) { ${'n = (n * 3 + 1) & 255;'.repeat(80)} return n + middle(shape); }`);
function main(shape) { return large(shape, 1); }

const square = new Square(3);
for (let i = 0; i < 5; i++) main(square);
%OptimizeFunctionOnNextCall(main);
main(square);
