// Runs the kernel that it is given until the optimizer has nothing left to do.
load(process.argv[2]);
for (let round = 0; round < 12; round++) run();
