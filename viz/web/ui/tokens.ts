// Splits one line of JavaScript into words and symbols, well enough to colour them and to click on them.

export interface Token {
  text: string;
  column: number;
  kind: '' | 'keyword' | 'literal' | 'comment';
}

const KEYWORD =
  /^(async|await|break|case|catch|class|const|continue|default|delete|do|else|export|extends|finally|for|function|if|import|in|instanceof|let|new|of|return|static|super|switch|this|throw|try|typeof|var|void|while|yield)$/;
const TOKEN =
  /(\/\/.*|\/\*.*?(?:\*\/|$))|("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\d[\w.]*)|[\p{ID_Continue}$#]+|[-+*%<>=!&|^?]+|\s+|./gsu;

export function tokenize(line: string): Token[] {
  return [...line.matchAll(TOKEN)].map((match) => ({
    text: match[0],
    column: match.index,
    kind: match[1] ? 'comment' : match[2] ? 'literal' : KEYWORD.test(match[0]) ? 'keyword' : '',
  }));
}

export interface TextLine {
  text: string;
  offset: number;
}

/** JavaScript's lines, without their ends. */
export function splitLines(text: string): TextLine[] {
  const lines = [...text.matchAll(/(.*)(\r\n|[\n\r\u2028\u2029]|$)/g)].map((match) => ({
    text: match[1]!,
    offset: match.index,
  }));
  return lines.filter((line) => line.offset < text.length);
}

const LINE_END = /\r\n|[\n\r\u2028\u2029]/g;

export function linesBefore(text: string, offset: number): number {
  return text.slice(0, offset).match(LINE_END)?.length ?? 0;
}

export function lineAround(text: string, offset: number): { start: number; end: number } {
  const isInLine = (index: number): boolean => /^.$/.test(text.charAt(index));
  let [start, end] = [offset, offset];
  while (isInLine(start - 1)) start--;
  while (isInLine(end)) end++;
  return { start, end };
}
