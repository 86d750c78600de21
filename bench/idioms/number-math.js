// Great-circle distances, bearings and a histogram, with the functions of Math.
const places = Array.from({ length: 400 }, (_, i) => ({
  lat: ((i * 37) % 160) - 79.7,
  lon: ((i * 101) % 359) - 179.3,
}));
const radians = (degrees) => (degrees * Math.PI) / 180;
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

function distance(a, b) {
  const h =
    Math.sin(radians(b.lat - a.lat) / 2) ** 2 +
    Math.cos(radians(a.lat)) * Math.cos(radians(b.lat)) * Math.sin(radians(b.lon - a.lon) / 2) ** 2;
  return 12742 * Math.atan2(Math.sqrt(h), Math.sqrt(Math.abs(1 - h)));
}

function run() {
  const histogram = new Array(16).fill(0);
  let attraction = 0,
    flat = 0;
  for (const a of places) {
    for (const b of places) {
      const km = distance(a, b);
      if (!Number.isFinite(km) || km < 1) continue;
      histogram[clamp(Math.floor(Math.log(km) * 1.5), 0, 15)]++;
      attraction += Math.exp(-km / 5000);
      flat += Math.round(Math.hypot(a.lat - b.lat, a.lon - b.lon));
    }
  }
  return `${histogram[13]}:${Math.round(attraction)}:${flat}`;
}
