// Particles changed in place, where each step made new ones.
const makeParticles = () => Array.from({ length: 2e5 }, (_, x) => ({ x, speed: x % 5, age: 0 }));

exports.before = function () {
  const particles = makeParticles();
  for (let step = 0; step < 60; step++) {
    for (let i = 0; i < particles.length; i++) {
      const { x, speed, age } = particles[i];
      particles[i] = { x: x + speed, speed, age: age + 1 }; // cause
    }
  }
  return particles[9].x;
};

exports.after = function () {
  const particles = makeParticles();
  for (let step = 0; step < 60; step++) {
    for (const particle of particles) {
      particle.x += particle.speed;
      particle.age++;
    }
  }
  return particles[9].x;
};
