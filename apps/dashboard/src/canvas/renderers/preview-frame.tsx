import { Button, Group } from '@mantine/core';
import { ExternalLink, RotateCw } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { api, bodyOf } from '../../api/client';
import { Problem } from '../../ui/problem';
import { Waiting } from './parts';
import classes from './renderers.module.css';

/** Its own origin keeps the app from the dashboard. This keeps it from steering the window. */
const SANDBOX = 'allow-scripts allow-forms allow-same-origin allow-modals allow-downloads';

export interface Process {
  plugin: string;
  name: string;
}

/** A ticket works once, so no link is cached as other reads are. */
async function linkTo(path: Process): Promise<string> {
  return (await bodyOf(api.GET('/api/preview/{plugin}/{name}/link', { params: { path } }))).url;
}

export function PreviewFrame({
  plugin,
  name,
  reloadsItself,
}: Process & { reloadsItself: boolean }): ReactNode {
  const [url, setUrl] = useState<string>();
  const [error, setError] = useState<Error>();
  const load = useCallback((): void => {
    setError(undefined);
    linkTo({ plugin, name }).then(setUrl, setError);
  }, [plugin, name]);
  useEffect(load, [load]);

  /** A browser opens a tab only in direct answer to a click, so the tab comes before its address. */
  async function openInTab(): Promise<void> {
    const tab = window.open();
    if (!tab) return setError(new Error('The browser blocked the new tab. Allow pop-ups for Steward.'));
    tab.opener = null;
    try {
      tab.location.href = await linkTo({ plugin, name });
    } catch (refusal) {
      tab.close();
      setError(refusal as Error);
    }
  }

  return (
    <>
      <Problem error={error} onRetry={load} />
      <div className={classes.browser}>
        <Group gap={4} p={4} justify="end">
          {!reloadsItself && (
            <Button variant="subtle" size="xs" leftSection={<RotateCw size={14} />} onClick={load}>
              Reload
            </Button>
          )}
          <Button
            variant="subtle"
            size="xs"
            leftSection={<ExternalLink size={14} />}
            onClick={() => void openInTab()}
          >
            Open in a tab
          </Button>
        </Group>
        {url && <iframe key={url} src={url} title={`A preview of ${name}`} sandbox={SANDBOX} />}
        {!url && !error && <Waiting />}
      </div>
    </>
  );
}
