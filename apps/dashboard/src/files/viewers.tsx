import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Markdown } from '../chat/markdown';
import literal from '../ui/literal.module.css';
import { Loaded } from '../ui/loaded';
import { Problem } from '../ui/problem';
import classes from './files.module.css';

const MAX_TEXT_BYTES = 150_000;

interface Props {
  /** On Steward's own origin. */
  url: string;
  name: string;
}

export function PictureFrame({ url, name }: Props): ReactNode {
  const [brokenUrl, setBrokenUrl] = useState<string>();
  if (brokenUrl === url) return <Problem error={{ message: 'The image is gone, or is not an image.' }} />;
  return (
    <a className={classes.picture} href={url} target="_blank" rel="noreferrer">
      <img src={url} alt={name} onError={() => setBrokenUrl(url)} />
    </a>
  );
}

export function PdfFrame({ url, name }: Props): ReactNode {
  // Such a browser, which most phones have, would save the file as soon as the frame opened.
  if (!navigator.pdfViewerEnabled) {
    return (
      <a className={classes.elsewhere} href={url} target="_blank" rel="noreferrer">
        Open the PDF
      </a>
    );
  }
  // oxlint-disable-next-line react/iframe-missing-sandbox -- A browser's PDF viewer does not start in one.
  return <iframe className={classes.frame} src={url} title={name} />;
}

export function TextFile({ url, isMarkdown }: { url: string; isMarkdown: boolean }): ReactNode {
  const query = useQuery({ queryKey: ['files', 'text', url], queryFn: () => startOf(url), gcTime: 0 });
  return (
    <Loaded query={query}>
      {({ text, isCut }) => (
        <>
          {isMarkdown ? <Markdown text={text} /> : <pre className={literal.literal}>{text}</pre>}
          {isCut && (
            <Text size="xs" c="dimmed">
              Only the start of the file is shown.
            </Text>
          )}
        </>
      )}
    </Loaded>
  );
}

async function startOf(url: string): Promise<{ text: string; isCut: boolean }> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The file could not be read: status ${response.status}.`);
  const bytes = await response.blob();
  return { text: await bytes.slice(0, MAX_TEXT_BYTES).text(), isCut: bytes.size > MAX_TEXT_BYTES };
}
