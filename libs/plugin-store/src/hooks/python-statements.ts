/** A comment, a string, a continued line, or a character that shapes a statement. An unclosed string ends with its line or file. */
const TOKEN =
  /#.*|(?<long>"""|''')(?<block>(?:\\[^]?|[^\\])*?)(?:\k<long>|$)|(?<short>["'])(?<text>(?:\\[^]?|[^\\\n])*?)(?:\k<short>|(?=\n)|$)|\\\n|[\n;()[\]{}]/g;

export interface Statement {
  /** Where it starts. */
  line: number;
  /** Without comments, and with `""` for each string. */
  code: string;
  strings: string[];
}

/** Enough of Python's grammar to tell code from comments and strings, on a machine that may have no Python. */
export function* statementsOf(source: string): Generator<Statement> {
  const terminated = `${source}\n`;
  let current: Statement = { line: 1, code: '', strings: [] };
  let [line, depth, position] = [1, 0, 0];
  for (const { 0: token, index, groups } of terminated.matchAll(TOKEN)) {
    current.code += terminated.slice(position, index);
    position = index + token.length;
    line += token.split('\n').length - 1;
    const text = groups?.block ?? groups?.text;
    if (text !== undefined) {
      current.strings.push(text);
      current.code += '""';
    } else if (depth === 0 && (token === '\n' || token === ';')) {
      yield { ...current, code: current.code.trim() };
      current = { line, code: '', strings: [] };
    } else {
      if ('([{'.includes(token)) depth++;
      if (')]}'.includes(token)) depth = Math.max(0, depth - 1);
      current.code += /^[#\\\n]/.test(token) ? ' ' : token;
    }
  }
}
