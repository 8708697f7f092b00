import { useClipboard } from '@mantine/hooks';
import { Check, Copy } from 'lucide-react';
import { createElement, Fragment, memo, type ReactNode } from 'react';
import { IconButton } from '../ui/icon-button';
import { type MarkdownNode, parseMarkdown } from './markdown-tree';
import classes from './markdown.module.css';

/** A model's words, as React elements. No HTML is ever made from them, so HTML in them stays text. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  const nodes = parseMarkdown(text);
  return (
    <div className={nodes ? classes.markdown : classes.plain} dir="auto">
      {nodes ? renderAll(nodes) : text}
    </div>
  );
});

function renderAll(nodes: MarkdownNode[]): ReactNode {
  return nodes.map((node, index) => <Fragment key={index}>{render(node)}</Fragment>);
}

function render({ token, children }: MarkdownNode): ReactNode {
  const content = renderAll(children);
  const attribute = (name: string): string => String(token.attrGet(name) ?? '');
  switch (token.type) {
    case 'softbreak':
    case 'hardbreak':
      return <br />;
    case 'hr':
      return <hr />;
    case 'code_inline':
      return <code>{token.content}</code>;
    case 'code_block':
    case 'fence':
      return <CodeBlock code={token.content} />;
    case 'link_open':
      return <OutsideLink href={attribute('href')}>{content}</OutsideLink>;
    // Loading an image would send its address, and whatever the model wrote into it, to a stranger.
    case 'image':
      return <OutsideLink href={attribute('src')}>Image: {token.content || attribute('src')}</OutsideLink>;
    case 'ordered_list_open':
      return <ol start={Number(attribute('start') || 1)}>{content}</ol>;
    case 'table_open':
      return <table tabIndex={0}>{content}</table>;
    default:
      if (token.nesting === 0) return token.content;
      // The paragraphs of a tight list are hidden.
      return token.hidden ? content : createElement(token.tag, null, content);
  }
}

function OutsideLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

function CodeBlock({ code }: { code: string }): ReactNode {
  const { copy, copied } = useClipboard();
  return (
    <div className={classes.codeBlock}>
      <pre tabIndex={0}>
        <code>{code}</code>
      </pre>
      <IconButton icon={copied ? Check : Copy} label="Copy" onClick={() => copy(code.trimEnd())} />
    </div>
  );
}
