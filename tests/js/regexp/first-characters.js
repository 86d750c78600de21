// Searches that are settled, or shortened, by the characters that a match can start with.
const patterns = [/[&é]/g, /\s+/g, /[^a]+/gu, /\ude00/gu, /\ude00/g, /k+/giu, /b+/y, /^b|^c/g, /(?=b)|c/g, /(b?)\1c/g, /(?<=a+)b|c*&/g, /^b/gm];
for (const pattern of patterns) {
  const found = [0, 46, 47, 48, 100].map((gap) => {
    const subject = `${'a'.repeat(gap)}😀b \u2003 c&é\u212ak\nb`;
    return [subject, subject.replace(/[^\0-\xff]/g, '')].map((text) => text.replace(pattern, '<$&>').slice(gap));
  });
  console.log(String(pattern), JSON.stringify([...new Set(found.flat())]));
}
