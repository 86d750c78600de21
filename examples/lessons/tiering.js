// Hot code is compiled for what it has seen so far, and goes back to the interpreter when it sees something else.
//
//   seafan --allow-natives-syntax --predictable --trace-opt --trace-deopt examples/lessons/tiering.js

function area(box) {
  return box.width * box.height;
}

function warmUp(boxes) {
  let calls = 0;
  while (!%ActiveTierIsTurbofan(area) && calls < 1e6) area(boxes[calls++ % boxes.length]);
  console.log('optimized:', %ActiveTierIsTurbofan(area));
}
%NeverOptimizeFunction(warmUp); // or `area` would be inlined into it

const usual = { width: 3, height: 4 };
const unusual = { height: 6, width: 5 };

warmUp([usual]);
console.log('another shape gives', area(unusual));
console.log('optimized:', %ActiveTierIsTurbofan(area));
warmUp([usual, unusual]);
console.log('both shapes give', area(usual), 'and', area(unusual));
console.log('optimized:', %ActiveTierIsTurbofan(area));
