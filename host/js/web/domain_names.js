// What the package whatwg-url asks of the package tr46: see host/CMakeLists.txt.

const isPlain = (domain) => /^[\0-\x7f]*$/.test(domain) && !/(^|\.)xn--/i.test(domain);

return { toASCII: (domain) => (isPlain(domain) ? domain.toLowerCase() : native.convertDomain(domain, true)) };
