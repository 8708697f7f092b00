import { clean } from '#libs/kernel';

const LAYOUT = /^(?<before>\s*)---[ \t]*\n(?<head>(?:[^]*?\n)??)---[ \t]*(?:\n|$)(?<body>[^]*)$/;

/** Undefined without the two lines of `---`. The YAML is padded, so a parser's line numbers are the file's. */
export function splitFrontMatter(source: string): { yaml: string; body: string } | undefined {
  const { before, head, body } = LAYOUT.exec(clean(source).replaceAll(/\r\n?/g, '\n'))?.groups ?? {};
  if (before === undefined || head === undefined || body === undefined) return undefined;
  return { yaml: '\n'.repeat(before.split('\n').length) + head, body: body.trim() };
}
