// Papa Parse reads tables of services; yaml writes them as manifests, edits those in place and reads them back into CSV.
const Papa = require('papaparse');
const YAML = require('yaml');
const { between, chance, pick, times, word, words, record, checksum } = require('./common.cjs');

const remark = () =>
  words(2, 25) + pick(['', ', or so', ': "quoted"', '\nand a second line', ' # not a comment', ' – 배열']);
const service = (id) => ({
  id,
  name: `${word()}-${id}`,
  team: pick(['core', 'data', 'edge', 'web']),
  replicas: between(1, 12),
  cpu: between(1, 32) / 8,
  public: chance(0.3),
  ports: times(between(1, 3), () => between(80, 9999)).join(';'),
  remark: remark(),
});

const counts = { rows: 0, manifests: 0, yamlLines: 0, scaled: 0 };
for (let table = 0; table < 12; table++) {
  const csv = Papa.unparse(times(between(3000, 7000), service), { delimiter: pick([',', '\t', '|']) });
  const { data: rows, errors } = Papa.parse(csv, { header: true, dynamicTyping: true });
  if (errors.length > 0) throw new Error(errors[0].message);
  counts.rows += rows.length;

  const limits = { memory: '512Mi', restart: { policy: 'always', backoff: [1, 2, 4.5] } };
  const text = rows
    .filter((row) => row.public && row.replicas > 10)
    .map((row) =>
      YAML.stringify(
        {
          kind: 'Deployment',
          metadata: {
            name: row.name,
            labels: { team: row.team, [word()]: pick(['yes', '1.0', null, 7]) },
            description: row.remark,
          },
          spec: {
            replicas: row.replicas,
            containers: String(row.ports)
              .split(';')
              .map((port) => ({ image: `${word()}:${between(1, 9)}.0`, port: +port, cpu: row.cpu, limits })),
          },
        },
        { lineWidth: pick([40, 80]) },
      ),
    )
    .join('---\n');
  counts.yamlLines += text.split('\n').length;

  const summary = YAML.parseAllDocuments(text).map((document) => {
    counts.manifests++;
    YAML.visit(document, {
      Pair(_, { key, value }) {
        if (key.value !== 'cpu' || value.value <= 2) return;
        value.comment = ` was ${value.value}`;
        value.value = 2;
        counts.scaled++;
      },
    });
    document.setIn(['metadata', 'labels', 'reviewed'], true);
    record(document.toString());
    const { metadata, spec } = document.toJS();
    return [
      metadata.name,
      metadata.description,
      spec.replicas * spec.containers.reduce((sum, { cpu }) => sum + cpu, 0),
    ];
  });
  record(Papa.unparse({ fields: ['name', 'description', 'cpu'], data: summary }));
}
console.log(JSON.stringify(counts));
console.log('checksum', checksum());
