// Classes under the `v` flag.
function show(source, subject, flags = '') {
  try {
    console.log(source, JSON.stringify(subject.match(new RegExp(source, `${flags}gv`))));
  } catch (error) {
    console.log(source, error.name);
  }
}

show('[\\p{L}--[a-z]]+', 'abÉDé1');
show('[[a-m]&&[h-z]&&[^k]]+', 'ghijklmn');
show('[\\w--\\d--_]', 'a1_b');
show('[\\q{ab|abc|c}d]', 'abcdab');
show('x[\\q{|y}]', 'xxy');
show('[\\q{ab|cd}--\\q{cd}]', 'abcd');
show('[^\\q{a|b}]', 'abc');
show('[\\q{AB}É]', 'abé', 'i');
show('\\P{Ll}', 'aA1', 'i');
show('\\p{RGI_Emoji}', 'a👍🏽🇰🇷');
show('[\\p{Emoji_Keycap_Sequence}\\-\\&😀-😂]', '1\ufe0f\u20e3-&😁1');
show('[]|[^]', '😀');
for (const source of ['[(]', '[a&&&b]', '[ab&&c]', '[a--b&&c]', '[a-z--b]', '[a--b-c]', '[^\\q{ab}]', '\\P{RGI_Emoji}', '[++]', '[b-a]', '[a-\\d]', '[[a]', '[a-]']) {
  show(source, '');
}
show('a', 'a', 'u');
const [all, empty] = [new RegExp('a', 'yvd'), new RegExp('', 'v')];
console.log(all.flags, all.unicode, all.unicodeSets, '😀'.split(empty).length);
