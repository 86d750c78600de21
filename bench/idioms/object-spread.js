// A reducer that updates nested state immutably with object spread.
const initial = { version: 0, user: { name: 'ada', score: 0, level: 1 }, view: { x: 0, y: 0, zoom: 1 }, dirty: false };
const actions = Array.from({ length: 1000 }, (_, i) =>
  i % 3 === 0
    ? { type: 'score', points: i % 17 }
    : i % 10 === 1
      ? { type: 'save' }
      : { type: 'pan', to: { x: i % 640, y: i % 480 } },
);

function reduce(state, action) {
  switch (action.type) {
    case 'score':
      return { ...state, user: { ...state.user, score: state.user.score + action.points }, dirty: true };
    case 'pan':
      return { ...state, view: { ...state.view, ...action.to }, dirty: true };
    default:
      return { ...state, version: state.version + 1, dirty: false };
  }
}

function run() {
  const undo = new Array(16).fill(initial);
  let state = initial,
    travelled = 0;
  for (let i = 0; i < 35000; i++) {
    state = undo[i & 15] = reduce(state, actions[i % actions.length]);
    const oldest = undo[(i + 1) & 15];
    travelled += Math.abs(state.view.x - oldest.view.x) + state.view.y + (state.dirty ? 1 : 0);
  }
  return `${state.version}:${state.user.score}:${travelled}`;
}
