// Dates, in ways that hold in every time zone.
function show(...actions) {
  const outcome = (action) => {
    try {
      return action();
    } catch (error) {
      return `${error.name}: ${error.message}`;
    }
  };
  for (const action of actions) console.log(JSON.stringify(outcome(action)));
}

const texts = [
  '2024', '2024-02-29', '2024-02-30T24:00Z', '2024-13-01', '+275760-09-13T00:00:00.000Z', '-000000-01-01T00:00Z', '2000-01-01T10:00:00.1234+0530',
  '2000-01-01T25:00Z', 'Tue, 05 Mar 2024 13:30:00 GMT', 'March 5, 2024 1:30 PM EST', '3/5/24 10:00 UTC', '2024/03/05 10:00:01 +0100',
  '2024-03-05 10:00Z', 'Tue Mar 05 2024 13:30:00 GMT-0800 (Pacific Standard Time)', '5 mar 99 GMT', 'soon', '',
];
const local = new Date(2024, 0, 31, 12, 30);
show(
  ...texts.map((text) => () => [text, new Date(text)]),
  () => [Date.UTC(99, 12, 0), new Date(-1).toUTCString(), new Date(Date.UTC(-1, 0)), new Date(8.64e15 + 1)],
  () => [local.toDateString(), local.toLocaleString('en-US'), Date.parse(local.toString()) === +local, local.getDay()],
  () => (local.setMonth(1), local.setHours(36, -1), [local.getMonth(), local.getDate(), local.getHours(), local.getMinutes()]),
  () => [new Date(NaN).setUTCFullYear(1971), new Date(NaN).setUTCMonth(1), String(new Date(NaN))],
  () => new Date(NaN).toISOString(),
  () => Date.prototype.getTime.call({}),
);
