// URL, URLSearchParams, node:url and node:querystring.
// modes: default no-opt baseline
const url = require('node:url');
const querystring = require('node:querystring');

const address = new URL('../c d?x=1&y=é#h', 'HTTPS://me:pw@Bücher.example:443/a/b/');
console.log(address);
address.searchParams.append('z', 'a b&');
address.port = 8080;
console.log(`${address}`, JSON.stringify(address), url.format(address, { auth: false, unicode: true, search: false }), url.URL === URL);
console.log(['http://0x7f.1/', 'http://[::0001]:80', 'a:b', 'http://a b', 'http://xn--a', '//x'].map((text) => URL.parse(text)?.href));
try {
  new URL('nowhere');
} catch (error) {
  console.log(error.name, error.code, error.input);
}
const parameters = new URLSearchParams({ b: 2, a: '\ud800' });
parameters.sort();
console.log(parameters, `${parameters}`, [...new URLSearchParams('?q=a+b&q=%zz')], url.domainToASCII('faß.de'), url.domainToUnicode('xn--fa-hia.de'));
const file = url.pathToFileURL('/a b/#%.js');
console.log(file instanceof URL, file.href, url.fileURLToPath(new URL('./é', file)));
console.log(require('util').isDeepStrictEqual(new URL('a:b'), new URL('a:c')), require('util').isDeepStrictEqual(new URL('a:b'), new URL('a:b')));

for (const text of ['http://u%40:p@Host.com:81/p a?q=1#h', '/only/path?x', 'mailto:me@example.com', '//host/p', 'file:///a', 'http://[::1]', 'ssh://git@host:user/project', '']) {
  console.log(JSON.stringify(url.parse(text)));
}
console.log(url.parse('/?a=1&a=2', true).query, url.format({ protocol: 'https', hostname: 'h', pathname: 'p', query: { a: [1, 2] } }));
for (const base of ['http://a/b/c/d;p?q', '/one/two', 'a/b']) {
  console.log(['g', '../../../g', '?y', '#s', '//g', '', '.', '/g/../h', 'x:y'].map((reference) => url.resolve(base, reference)).join(' '));
}
console.log(querystring.parse('a=1&a=2&b=%E2%82%AC+%zz&&c&__proto__=x'), querystring.stringify({ a: [1, 'é'], b: null, c: [], d: NaN }, ';', ':'));
