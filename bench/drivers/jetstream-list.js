// Precedes JetStream's own driver. Has it prepare each workload for a shell, and reports the scripts that it would run.

// Without prefetching, a script is a call of load(), and the driver needs no WebAssembly to expand files.
globalThis.JetStreamParamsSource = new Map([['prefetchResources', 'false']]);
globalThis.print ??= console.log;

function listJetStream(suite) {
  const workloads = [];
  for (const benchmark of suite.benchmarks) {
    const isGroup = Boolean(benchmark.benchmarks);
    if (isGroup || benchmark.hasAnyTag('wasm')) continue;
    const scripts = [];
    globalThis.runString = () => ({ loadString: (text) => scripts.push(text) });
    benchmark.prefetchResourcesForShell();
    benchmark.run();
    const files = [...benchmark.files, ...benchmark.preloadEntries.map(([, file]) => file)];
    workloads.push({ name: benchmark.name, scripts, files, worstCount: benchmark.worstCaseCount || 1 });
  }
  print(`WORKLOADS ${JSON.stringify(workloads)}`);
}
