import { type MarkdownNode, parseMarkdown } from './markdown-tree.js';
import { joined, linked, plain, type RichText, type Style, styled, without } from './rich-text.js';

const EMPHASES: Record<string, Style> = {
  strong: { type: 'bold' },
  em: { type: 'italic' },
  s: { type: 'strikethrough' },
};

/** A wider cell pushes its own row out, and not every other. */
const MAX_COLUMN_WIDTH = 40;
const MAX_INLINE_DEPTH = 20;
/** Past either, padding or the 100 styles that a message holds would make one answer hundreds of messages. */
const MAX_GROWTH = 50_000;
const MAX_STYLES = 5_000;

/** A model's Markdown as Telegram shows it. What Telegram has no style for is written out. */
export async function fromMarkdown(source: string): Promise<RichText> {
  const rendered = blocks(await parseMarkdown(source), 0, '\n\n');
  const isFlood = rendered.text.length > source.length + MAX_GROWTH || rendered.entities.length > MAX_STYLES;
  return rendered.text.trim() && !isFlood ? rendered : plain(source);
}

function blocks(nodes: MarkdownNode[], indent: number, separator: string): RichText {
  return joined(
    nodes.map((node) => block(node, indent)),
    separator,
  );
}

function block(node: MarkdownNode, indent: number): RichText {
  const { type, token, children } = node;
  switch (type) {
    case 'heading':
      return inline(children, [{ type: 'bold' }]);
    case 'fence':
    case 'code_block': {
      const language = /^[\w+#-]{1,30}/.exec(token.info)?.[0];
      return styled(plain(token.content.trimEnd()), { type: 'pre', language });
    }
    case 'blockquote':
      return styled(without(blocks(children, indent, '\n\n'), 'blockquote'), { type: 'blockquote' });
    case 'bullet_list':
    case 'ordered_list':
      return list(node, indent);
    case 'table':
      return table(children.flatMap((section) => section.children));
    case 'hr':
      return plain('———');
    default:
      return inline(children, []);
  }
}

function list({ type, token, children }: MarkdownNode, indent: number): RichText {
  const first = Number(token.attrGet('start') ?? 1);
  const items = children.map((item, index) => {
    const marker = type === 'ordered_list' ? `${first + index}.` : '•';
    return joined([plain(`${'    '.repeat(indent)}${marker} `), blocks(item.children, indent + 1, '\n')]);
  });
  return joined(items, '\n');
}

function table(rows: MarkdownNode[]): RichText {
  const cells = rows.map((row) => row.children.map(cellText));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, { length }] of row.entries()) {
      widths[column] = Math.min(Math.max(widths[column] ?? 0, length), MAX_COLUMN_WIDTH);
    }
  }
  const lines = cells.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  '));
  return styled(plain(lines.map((line) => line.trimEnd()).join('\n')), { type: 'pre' });
}

/** A fixed-width block can hold no link, so the address follows the words. */
function cellText({ children }: MarkdownNode): string {
  const { text, entities } = inline(children, []);
  const addresses = entities.flatMap((entity) => (entity.type === 'text_link' ? [entity.url] : []));
  return [text, ...addresses].join(' ');
}

/** Emphasis goes on each stretch of text and not around them, since it may not enclose code. */
function inline(nodes: MarkdownNode[], styles: Style[], depth = 0): RichText {
  if (depth > MAX_INLINE_DEPTH) return plain('…');
  return joined(nodes.map((node, index) => span(node, nodes[index - 1], styles, depth + 1)));
}

function span(
  node: MarkdownNode,
  before: MarkdownNode | undefined,
  styles: Style[],
  depth: number,
): RichText {
  const { type, token, children } = node;
  const inner = (): RichText => inline(children, styles, depth);
  const emphasis = EMPHASES[type];
  if (emphasis) {
    // In `3*4 and 5*6` the stars multiply.
    const isArithmetic = before?.type === 'text' && /\d$/.test(before.token.content);
    if (isArithmetic) return joined([plain(token.markup), inner(), plain(token.markup)]);
    return inline(children, [...styles.filter((style) => style.type !== emphasis.type), emphasis], depth);
  }
  switch (type) {
    case 'inline':
      return inner();
    case 'code_inline':
      return styled(plain(token.content), { type: 'code' });
    case 'softbreak':
    case 'hardbreak':
      return plain('\n');
    case 'image':
      return linked(inner(), String(token.attrGet('src')));
    case 'link':
      if (token.markup === 'linkify') return inner();
      if (token.markup === 'autolink') return joined([plain('<'), inner(), plain('>')]);
      return linked(inner(), String(token.attrGet('href')));
    default:
      return styled(plain(token.content), ...styles);
  }
}
