// performance.mark and performance.measure.
function show(attempt) {
  try {
    console.log(JSON.stringify(attempt()));
  } catch (error) {
    console.log(error.name, error.code);
  }
}

console.log(performance.mark('late', { startTime: 30, detail: { a: 1 } }));
performance.mark('early', { startTime: 1 });
performance.mark('early', { startTime: 10 });
show(() => performance.measure('marks', 'early', 'late'));
show(() => performance.measure('until', undefined, 'late'));
show(() => performance.measure('forwards', { start: 'early', duration: 5, detail: 'text' }));
show(() => performance.measure('backwards', { end: 'late', duration: 5 }));
show(() => performance.getEntriesByType('mark').map(({ startTime }) => startTime));
show(() => [performance.getEntriesByName('early', 'mark').length, performance.getEntriesByName('early', 'measure').length]);
performance.clearMarks('early');
performance.clearMeasures();
show(() => performance.getEntries().map(({ name }) => name));

show(() => performance.measure('cleared', 'early'));
show(() => performance.measure('three', { start: 1, end: 2, duration: 1 }));
show(() => performance.measure('two ends', { start: 1 }, 'late'));
show(() => performance.measure(1));
show(() => performance.mark());
show(() => performance.mark('negative', { startTime: -1 }));
show(() => performance.mark('text', { startTime: '1' }));
