// Assigning process.env.TZ changes the local zone at once, even for a moment that has been asked about.
const moments = [new Date(Date.UTC(2021, 0, 15, 12)), new Date(Date.UTC(2021, 6, 15, 12))];
function show() {
  for (const moment of moments) console.log(moment.getHours(), moment.getTimezoneOffset(), String(moment));
  console.log(new Date(2021, 2, 14, 2, 30).toISOString(), Date.parse('2021-11-07T01:30'));
}

delete process.env.TZ;
const system = String(moments[0]);
for (const zone of ['UTC', 'America/New_York', 'Asia/Kolkata', 'Europe/Dublin', 'Australia/Lord_Howe', 'Etc/GMT+3']) {
  process.env.TZ = zone;
  show();
}
delete process.env.TZ;
console.log(String(moments[0]) === system);
