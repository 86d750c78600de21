// React renders the pages of a shop to HTML: function and class components, context, hooks and nested reviews.
process.env.NODE_ENV = 'production';
const {
  createElement: h,
  createContext,
  memo,
  useContext,
  useId,
  useMemo,
  useState,
  Component,
  Fragment,
} = require('react');
const { renderToString } = require('react-dom/server.edge');
const { between, chance, pick, times, word, words, record, checksum } = require('./common.cjs');

const review = (depth) => ({
  author: word(),
  stars: between(1, 5),
  text: words(3, 12) + pick(['.', ' & more', ' <3', ' "sic"']),
  replies: times(between(0, depth), () => review(depth - 1)),
});
const categories = times(12, word);
const products = times(2000, (id) => ({
  id,
  name: words(1, 3),
  category: pick(categories),
  cents: between(99, 99999),
  stock: between(0, 9),
  tags: times(between(0, 4), word),
  reviews: times(between(0, 3), () => review(2)),
}));

const Settings = createContext(null);
function Price({ cents }) {
  const { symbol, rate } = useContext(Settings);
  return h('data', { value: cents, className: 'price' }, symbol, ((cents * rate) / 100).toFixed(2));
}
const Stars = memo(({ count }) =>
  h(
    'span',
    { role: 'img', 'aria-label': `${count} of 5` },
    times(5, (i) => h('i', { key: i, className: i < count ? 'on' : 'off' })),
  ),
);
class Review extends Component {
  state = { open: this.props.stars > 1 };
  render() {
    const { author, stars, text, replies, depth = 0 } = this.props;
    return h(
      'blockquote',
      { style: { marginLeft: depth * 12, opacity: stars / 5 } },
      h('cite', null, author),
      h(Stars, { count: stars }),
      h('p', null, text),
      this.state.open && replies.map((reply, key) => h(Review, { key, ...reply, depth: depth + 1 })),
    );
  }
}
function Order({ stock }) {
  const id = useId();
  const [amount, setAmount] = useState(1);
  return h(
    'form',
    { method: 'post' },
    h('label', { htmlFor: id }, 'Amount'),
    h(
      'select',
      { id, value: amount, onChange: (event) => setAmount(event.target.value) },
      times(stock, (i) => h('option', { key: i, value: i + 1 }, i + 1)),
    ),
    h('button', { type: 'submit', disabled: stock === 0 }, stock ? 'Buy' : 'Sold out'),
  );
}
function Card({ product: { id, name, cents, stock, tags, reviews } }) {
  const { dark } = useContext(Settings);
  return h(
    'article',
    { 'data-id': id, style: { backgroundColor: dark ? '#222' : '#fff', padding: 8 } },
    h('h2', null, h('a', { href: `/product/${id}?name=${encodeURIComponent(name)}` }, name)),
    h(Price, { cents }),
    h(
      'ul',
      null,
      tags.map((tag, key) => h('li', { key }, '#', tag)),
    ),
    h(Order, { stock }),
    reviews.map((props, key) => h(Review, { key, ...props })),
  );
}
function Page({ category, limit }) {
  const shown = useMemo(
    () => products.filter((p) => p.category === category && p.cents < limit).sort((a, b) => a.cents - b.cents),
    [category, limit],
  );
  return h(
    Fragment,
    null,
    h(
      'nav',
      null,
      categories.map((name, key) => h('a', { key, href: `/${name}`, 'aria-current': name === category }, name)),
    ),
    h(
      'main',
      null,
      shown.map((product) => h(Card, { key: product.id, product })),
    ),
  );
}

const pages = 300;
let characters = 0;
for (let page = 0; page < pages; page++) {
  const settings = {
    ...pick([
      { symbol: '$', rate: 1 },
      { symbol: '€', rate: 0.92 },
      { symbol: '£', rate: 0.79 },
    ]),
    dark: chance(0.3),
  };
  const html = renderToString(
    h(Settings.Provider, { value: settings }, h(Page, { category: pick(categories), limit: between(20000, 100000) })),
  );
  characters += html.length;
  record(html);
}
console.log(pages, 'pages,', characters, 'characters');
console.log('checksum', checksum());
