function next(n) { return n + 1; }
for (let i = 0; i < 9; i++) next(i);
