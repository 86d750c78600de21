// A locale or an option is obeyed or refused, and never ignored.
const noon = new Date(2021, 5, 15, 12);
const cases = [
  () => [(1234.5).toLocaleString(), (-0).toLocaleString('EN-us'), 1234n.toLocaleString(['en', 'de'], {}), noon.toLocaleString([])],
  () => [new Date(-1, 0).toLocaleDateString(), noon.toLocaleTimeString('default'), new Date(NaN).toLocaleString('de')],
  () => [[1234.5, null, 2].toLocaleString('en-US', { minimumFractionDigits: 2 }), 'i'.toLocaleUpperCase('en')],
  () => ['a2'.localeCompare('a10', undefined, { numeric: true }), 'a'.localeCompare('Á', 'en', { sensitivity: 'base' })],
  () => (1).toLocaleString('de-DE'),
  () => (1).toLocaleString('en-US-u-nu-arab'),
  () => (1).toLocaleString(undefined, { style: 'percent' }),
  () => (1).toLocaleString(undefined, { minimumFractionDigits: 2, maximumFractionDigits: 1 }),
  () => 1n.toLocaleString('en', { minimumFractionDigits: 2 }),
  () => [1].toLocaleString(['de', 'en']),
  () => new Int8Array(1).toLocaleString('en', { useGrouping: false }),
  () => noon.toLocaleString('en-GB'),
  () => noon.toLocaleDateString('en-US', { month: 'long' }),
  () => noon.toLocaleTimeString(undefined, { timeZone: 'Asia/Tokyo' }),
  () => 'ä'.localeCompare('z', 'sv'),
  () => 'a'.localeCompare('A', 'en', { caseFirst: 'upper' }),
  () => 'a'.localeCompare('A', 'en', { sensitivity: 'some' }),
  () => 'i'.toLocaleUpperCase('tr'),
  () => 'I'.toLocaleLowerCase('tr'),
];
for (const compute of cases) {
  try {
    console.log(JSON.stringify(compute()));
  } catch (error) {
    console.log(String(error));
  }
}
