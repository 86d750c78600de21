// Stands for JetStream's driver, with what bench/ uses of it. Its workloads make up their times, so a test knows the scores.
class Workload {
  files = [];
  preloadEntries = [];
  tags = [];

  constructor(name, code, options) {
    Object.assign(this, { name, code }, options);
  }
  hasAnyTag(tag) {
    return this.tags.includes(tag);
  }
  prefetchResourcesForShell() {
    if (prefetches) throw new Error('prefetching needs WebAssembly');
    this.loads = this.files.map((file) => `load("${file.replace(/\.z$/, '')}");`);
  }
  run() {
    const shell = runString('');
    for (const script of ['const isNode = typeof quit === "undefined";', ...this.loads, this.code]) shell.loadString(script);
  }
}

this.JetStream = {
  benchmarks: [
    // First, worst two and average: node has 45, 12 and 8, and the others 10, 4 and 4.
    new Workload('Known', 'top.currentResolve(isNode ? [45, 4, 14, 4, 10] : [10, 4, 4, 4, 4]);', { worstCaseCount: 2 }),
    new Workload('compressed', 'top.currentResolve([isNode ? packed : Number(read("./text.txt"))]);', {
      files: ['./packed.js.z'],
      preloadEntries: [['TEXT', './text.txt.z']],
    }),
    new Workload('no-reference', 'if (isNode) load("./absent.js"); top.currentResolve([1]);'),
    new Workload('rejects', 'isNode ? top.currentResolve([1]) : top.currentReject(new TypeError("bad checksum"));'),
    new Workload('needs-wasm', 'top.currentResolve([1]);', { tags: ['wasm'] }),
    new Workload('a-group', 'top.currentResolve([1]);', { benchmarks: [] }),
  ],
};
