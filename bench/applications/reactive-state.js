// An issue tracker: RxJS batches its commands, Immer keeps an undoable history, and MobX derives views from the patches.
process.env.NODE_ENV = 'production';
const { autorun, computed, observable, reaction, runInAction } = require('mobx');
const { applyPatches, enablePatches, produceWithPatches } = require('immer');
const {
  bufferCount,
  distinctUntilChanged,
  filter,
  from,
  groupBy,
  map,
  mergeMap,
  range,
  reduce,
  scan,
} = require('rxjs');
const { between, pick, times, word, words, record, checksum } = require('./common.cjs');

enablePatches();
const people = times(12, (i) => word() + i),
  states = ['open', 'doing', 'review', 'done'];
const issue = () => ({
  title: words(2, 6),
  owner: pick(people),
  state: pick(states),
  points: between(1, 8),
  comments: [],
});
const initial = { projects: times(40, () => ({ name: word(), issues: times(between(10, 40), issue) })) };

const edits = {
  move: (target) => (target.state = pick(states)),
  assign: (target) => (target.owner = pick(people)),
  estimate: (target) => (target.points = between(1, 13)),
  comment: (target) => target.comments.push({ by: pick(people), text: words(1, 8) }),
  replace: (target, issues) => issues.splice(issues.indexOf(target), 1, issue()),
};
function step({ state, history }, commands) {
  if (history && commands[0].undo)
    return { state: applyPatches(state, history.inverse), history: history.older, patches: history.inverse };
  const [next, patches, inverse] = produceWithPatches(state, (draft) => {
    for (const { kind, project } of commands)
      edits[kind](pick(draft.projects[project].issues), draft.projects[project].issues);
  });
  return { state: next, history: { inverse, older: history }, patches };
}

const view = observable(structuredClone(initial));
const loads = view.projects.map((project) =>
  computed(() => {
    const load = new Map();
    for (const { owner, state, points } of project.issues)
      if (state !== 'done') load.set(owner, (load.get(owner) ?? 0) + points);
    return load;
  }),
);
let renders = 0;
for (const person of people)
  reaction(
    () => loads.reduce((sum, load) => sum + (load.get().get(person) ?? 0), 0),
    (points) => (renders++, record(person + points)),
  );
for (const project of view.projects)
  autorun(
    () => (
      renders++,
      record(
        project.issues
          .filter((i) => i.state === 'review')
          .map((i) => i.comments.length)
          .join(),
      )
    ),
  );
function mirror({ op, path, value }) {
  const parent = path.slice(0, -1).reduce((object, key) => object[key], view);
  if (op === 'replace') parent[path.at(-1)] = structuredClone(value);
  else parent.splice(path.at(-1), ...(op === 'add' ? [0, structuredClone(value)] : [1]));
}

let latest;
const steps = range(0, 30000).pipe(
  map(() => ({ kind: pick(Object.keys(edits)), project: between(0, 39), undo: between(0, 9) === 0 })),
  distinctUntilChanged((a, b) => a.project === b.project),
  bufferCount(4),
  scan(step, { state: initial }),
);
steps
  .pipe(
    map((result) => ((latest = result.state), runInAction(() => result.patches.forEach(mirror)), result.patches)),
    mergeMap((patches) => from(patches)),
    filter(({ op }) => op === 'replace'),
    groupBy(({ path }) => path[4] ?? 'issue'),
    mergeMap((group) =>
      group.pipe(
        reduce((count) => count + 1, 0),
        map((count) => `${group.key} replaced ${count} times`),
      ),
    ),
  )
  .subscribe(console.log);
record(latest);
console.log(renders, 'renders; the view matches the state:', JSON.stringify(view) === JSON.stringify(latest));
console.log('checksum', checksum());
