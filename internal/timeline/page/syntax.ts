// Just enough colouring to make source easy to scan. A wrong guess costs only a colour.

export interface Token {
  start: number;
  end: number;
  kind: string;
}

const keywords =
  'async|await|break|case|catch|class|const|continue|default|do|else|export|extends|false|finally|for|function|if|import|in|' +
  'instanceof|let|new|null|of|return|switch|this|throw|true|try|typeof|undefined|var|while|yield';

const pattern = new RegExp(
  [
    String.raw`(?<comment>//.*|/\*[^]*?(?:\*/|$)|<!-{2}[^]*?(?:-->|$))`,
    String.raw`(?<string>"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\x60[^\x60]*\x60)`,
    String.raw`(?<keyword>(?<![.\w$])(?:${keywords})(?![\w$]))`,
    String.raw`(?<number>(?<![\w$])\d[\w.]*)`,
  ].join('|'),
  'g',
);

/** Returns the tokens of each line, with columns that start at 0. */
export function tokenize(lines: string[]): Token[][] {
  const tokens = lines.map((): Token[] => []);
  let line = 0;
  let lineStart = 0;
  for (const match of lines.join('\n').matchAll(pattern)) {
    const kind = ['comment', 'string', 'keyword'].find((name) => match.groups?.[name] !== undefined) ?? 'number';
    const end = match.index + match[0].length;
    for (;;) {
      const lineEnd = lineStart + (lines[line]?.length ?? 0);
      if (match.index < lineEnd) {
        tokens[line]?.push({ start: Math.max(0, match.index - lineStart), end: Math.min(end, lineEnd) - lineStart, kind });
      }
      if (end <= lineEnd) {
        break;
      }
      line++;
      lineStart = lineEnd + 1;
    }
  }
  return tokens;
}
