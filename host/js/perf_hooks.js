// Node's `perf_hooks`.

const { PerformanceEntry, PerformanceMark, PerformanceMeasure, PerformanceObserver } = require('user_timing');

return {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  constants: {},
  performance: native.performance(),
  ...require('exports').refusals(
    'node:perf_hooks',
    'Performance PerformanceObserverEntryList PerformanceResourceTiming createHistogram monitorEventLoopDelay',
  ),
};
