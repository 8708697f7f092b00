import type { MarkdownIt, Token } from 'markdown-it';

export interface MarkdownNode {
  /** The token's type, without `_open`. */
  type: string;
  token: Token;
  children: MarkdownNode[];
}

let parser: Promise<MarkdownIt> | undefined;

export async function parseMarkdown(source: string): Promise<MarkdownNode[]> {
  parser ??= loadParser();
  return treeOf((await parser).parse(source, {}));
}

async function loadParser(): Promise<MarkdownIt> {
  const { default: markdownIt } = await import('markdown-it');
  // Linkify keeps the stars and underscores of a bare address from being read as emphasis.
  const loaded = markdownIt({ html: false, linkify: true }).disable('reference');
  loaded.normalizeLinkText = (address) => address;
  return loaded;
}

function treeOf(tokens: Token[]): MarkdownNode[] {
  const top: MarkdownNode[] = [];
  const open = [top];
  for (const token of tokens) {
    if (token.nesting < 0) {
      open.pop();
      continue;
    }
    const node = { type: token.type.replace(/_open$/, ''), token, children: treeOf(token.children ?? []) };
    open.at(-1)?.push(node);
    if (token.nesting > 0) open.push(node.children);
  }
  return top;
}
