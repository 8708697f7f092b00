import type { ReactNode } from 'react';
import { Markdown } from '../../chat/markdown';
import { textAt, textOf } from '../../draw/values';
import { PdfFrame, PictureFrame, TextFile } from '../../files/viewers';
import { Metadata, Missing, Nothing, Subtitle, type ViewProps } from './parts';

export function Document(props: ViewProps<'document'>): ReactNode {
  const { map, data } = props;
  return (
    <>
      <Subtitle data={data} title={map.title} />
      <Metadata data={data} entries={map.metadata} />
      <Body {...props} />
    </>
  );
}

function Body({ map, data }: ViewProps<'document'>): ReactNode {
  const kind = textOf(data, map.kind);
  const text = textAt(data, map.text);
  const src = textAt(data, map.src);
  const isText = kind !== 'image' && kind !== 'pdf';
  if (text && (isText || !src)) return <Markdown text={text} />;
  if (!src) return <Missing what="document" path={map.text ?? map.src} />;
  const url = ownUrl(src);
  if (!url) return <Nothing>This document is on another site, so it is not loaded.</Nothing>;
  const name = textOf(data, map.title) || 'The document';
  if (kind === 'image') return <PictureFrame url={url} name={name} />;
  return kind === 'pdf' ? <PdfFrame url={url} name={name} /> : <TextFile url={url} isMarkdown />;
}

/** Undefined for anything that Steward does not serve itself. A file's own route only ever saves a PDF. */
function ownUrl(src: string): string | undefined {
  const url = URL.parse(src, location.origin);
  if (!url?.href.startsWith(`${location.origin}/`)) return undefined;
  if (/^\/api\/files\/[\da-f-]{36}$/.test(url.pathname)) url.pathname += '/view';
  return url.href;
}
