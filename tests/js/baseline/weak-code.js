// flags: --expose-gc
// modes: no-opt baseline
// Baseline code keeps no shape or call target alive, unless it is running.
function read(object) {
  return object.method();
}

function warmUp() {
  const prototype = { method: () => 1 };
  for (let i = 0; i < 10; i++) read(Object.create(prototype));
  return new WeakRef(prototype);
}

function collectWhileRunning() {
  let sum = 0;
  for (let i = 0; i < 20; i++) {
    sum += read(Object.create({ method: () => i }));
    gc();
  }
  return sum;
}

const reference = warmUp();
setTimeout(() => {
  gc();
  console.log(reference.deref(), read({ method: () => 2 }), collectWhileRunning());
});
