// RUN: seafan --allow-natives-syntax --predictable --cpu-prof-interval=2000000000 --explain=all %s | FileCheck %s

// A class is named for its own constructor, though its prototype only inherits a `constructor`.
// CHECK:      in areaOf
// CHECK:        - expected: Square {size}
// CHECK-NEXT:   - arrived: Circle {size}
// CHECK-NEXT:   What to change: Objects of different classes meet here.
function Figure() {}
function Square() {
  this.size = 1;
}
function Circle() {
  this.size = 2;
}
Square.prototype = new Figure();
Circle.prototype = new Figure();

function areaOf(figure) {
  return figure.size;
}
areaOf(new Square());
%OptimizeFunctionOnNextCall(areaOf);
areaOf(new Square());
areaOf(new Circle());
