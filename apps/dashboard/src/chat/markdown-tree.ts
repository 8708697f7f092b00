import markdownIt, { type Token } from 'markdown-it';

export interface MarkdownNode {
  token: Token;
  children: MarkdownNode[];
}

const MAX_LENGTH = 200_000;
const MAX_TOKENS = 50_000;
const MAX_DEPTH = 32;

const parser = markdownIt({ html: false, linkify: true });

/** Undefined for a text that would stall the tab: too long, too deeply nested, or with too many elements. */
export function parseMarkdown(text: string): MarkdownNode[] | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const tokens = parser
    .parse(text, {})
    .flatMap((token) => (token.type === 'inline' ? (token.children ?? []) : token));
  if (tokens.length > MAX_TOKENS) return undefined;

  const root: MarkdownNode[] = [];
  const open: MarkdownNode[] = [];
  for (const token of tokens) {
    if (token.nesting < 0) {
      open.pop();
      continue;
    }
    const node = { token, children: [] };
    (open.at(-1)?.children ?? root).push(node);
    if (token.nesting > 0) open.push(node);
    if (open.length > MAX_DEPTH) return undefined;
  }
  return root;
}
