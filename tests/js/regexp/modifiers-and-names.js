// Modifiers such as (?i:…), groups that share a name, and RegExp.escape.
function show(source, flags, subject) {
  let result;
  try {
    const match = new RegExp(source, flags).exec(subject);
    result = JSON.stringify(match && [match.index, ...match, match.groups, match.indices?.groups]);
  } catch (error) {
    result = error.name;
  }
  console.log(`/${source}/${flags} ${JSON.stringify(subject)}: ${result}`);
}

show('a(?i:b)c', '', 'ABC aBC aBc');
show('a(?-i:b)c', 'i', 'ABC AbC');
show('(?i:a(?-i:b)c)d', '', 'AbCD ABCd AbCd');
show('(?m:^b$)', '', 'a\nb\nc');
show('(?-m:^)b', 'm', 'a\nb');
show('(?s:.).', '', '\n\n\na');
show('(?i-s:a.)', 's', 'A\nAb');
show('(a)(?i:\\1)', '', 'aA');
show('(a)(?-i:\\1)', 'i', 'aA AA');
show('(k)(?i:\\1)', 'u', 'k\u212a');
show('(?i:\\w\\b)', 'u', '\u017f');
show('(?i:[^a])', '', 'Ab');
show('(?i:[\\q{ab}--c])', 'v', 'AB');
show('(?<=(?i:a+))b', '', 'AAb');
for (const source of ['(?i)', '(?-:a)', '(?ii:a)', '(?i-i:a)', '(?g:a)', '(?i--m:a)', '(?i']) show(source, '', '');

show('(?<x>a)|(?<x>b)', 'd', 'b');
show('(?<x>a)(?<y>c)|(?<y>b)(?<x>d)', '', 'bd');
show('(?:(?<x>a)|(?<x>b))\\k<x>', '', 'ab bb');
show('(?:(?:(?<x>a)|(?<x>b))\\k<x>)+', '', 'aabbab');
show('(?:(?<x>a)|(?<x>b)|c){2}', '', 'ac');
for (const source of ['(?<x>a)(?<x>b)', '(?:(?<x>a)|b)(?:c|(?<x>d))', '(?<x>a|(?<x>b))']) show(source, '', '');
console.log('ab'.replace(/(?<x>a)|(?<x>b)/g, '[$<x>]'));

for (const text of ['', '1a.b', 'a-b/c', '\n \u2028\ud800😀é_']) {
  const escaped = RegExp.escape(text);
  console.log(escaped, ['', 'u', 'v'].every((flags) => new RegExp(`^${escaped}$`, flags).test(text)));
}
