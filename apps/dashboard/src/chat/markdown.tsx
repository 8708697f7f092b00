import { useClipboard } from '@mantine/hooks';
import { Check, Copy } from 'lucide-react';
import { memo, type ReactNode, useRef } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { ErrorBoundary } from '../ui/error-boundary';
import { IconButton } from '../ui/icon-button';
import classes from './markdown.module.css';

/** Parsing is worse than linear on some inputs, so a longer text is shown as it was written. */
const MAX_MARKDOWN_LENGTH = 40_000;
const PLUGINS = [remarkGfm];

const COMPONENTS: Components = {
  a: ({ href, children }) => <OutsideLink href={href}>{children}</OutsideLink>,
  // Loading an image would send its address, and whatever the model wrote into it, to a stranger.
  img: ({ src, alt }) => <OutsideLink href={src}>Image: {alt || src}</OutsideLink>,
  pre: ({ children }) => <CodeBlock>{children}</CodeBlock>,
};

/** A model's words. HTML in them is shown as text. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  const plain = <div className={classes.plain}>{text}</div>;
  if (text.length > MAX_MARKDOWN_LENGTH) return plain;
  return (
    <div className={classes.markdown} dir="auto">
      <ErrorBoundary fallback={() => plain}>
        <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
          {text}
        </ReactMarkdown>
      </ErrorBoundary>
    </div>
  );
});

function OutsideLink({ href = '', children }: { href?: string; children: ReactNode }): ReactNode {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

function CodeBlock({ children }: { children: ReactNode }): ReactNode {
  const code = useRef<HTMLPreElement>(null);
  const { copy, copied } = useClipboard();
  return (
    <div className={classes.codeBlock}>
      <pre ref={code} tabIndex={0}>
        {children}
      </pre>
      <IconButton
        icon={copied ? Check : Copy}
        label="Copy"
        onClick={() => copy(code.current?.textContent.trimEnd())}
      />
    </div>
  );
}
