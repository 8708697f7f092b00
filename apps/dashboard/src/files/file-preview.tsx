import { Button, Group, Text } from '@mantine/core';
import { Download, FileQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import { Empty } from '../ui/empty';
import { PLAIN_IMAGE } from './file-types';
import { PdfFrame, PictureFrame, TextFile } from './viewers';

const TEXT = /^text\/|[/+](json|xml|yaml|toml|javascript|x-sh|sql)$/;

interface Props {
  name: string;
  mime: string;
  url: string;
  facts: string[];
}

export function FilePreview(props: Props): ReactNode {
  const { name, url, facts } = props;
  return (
    <>
      <Group justify="space-between" wrap="nowrap">
        <Text size="xs" c="dimmed">
          {facts.join(' · ')}
        </Text>
        <Button
          component="a"
          href={url}
          download={name}
          variant="default"
          size="xs"
          flex="none"
          leftSection={<Download size={14} />}
        >
          Download
        </Button>
      </Group>
      <Content {...props} />
    </>
  );
}

function Content({ name, mime, url }: Props): ReactNode {
  if (PLAIN_IMAGE.test(mime)) return <PictureFrame url={url} name={name} />;
  if (mime === 'application/pdf') return <PdfFrame url={url} name={name} />;
  if (TEXT.test(mime)) return <TextFile url={url} isMarkdown={mime === 'text/markdown'} />;
  if (mime.startsWith('audio/'))
    return <audio src={url} controls aria-label={name} style={{ width: '100%' }} />;
  return (
    <Empty icon={FileQuestion} title="No preview">
      Download this file to open it.
    </Empty>
  );
}
