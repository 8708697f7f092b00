import { expect, it } from '@jest/globals';
import type { OutgoingMessage } from '#libs/notifications';
import { requestFor } from './webhook-request.js';

function ntfyHeaders(message: Partial<OutgoingMessage>) {
  const whole = {
    id: '1',
    kind: 'agent',
    urgency: 'now',
    priority: 'normal',
    title: 'News',
    ...message,
  } as const;
  return requestFor({ format: 'ntfy', url: 'https://ntfy.example.test/topic' }, whole).headers;
}

it.each([
  [{ text: 'At the **back** door' }, 'yes'],
  [{ text: '![](https://example.test/?q=1)' }, undefined],
  [{ title: '![a][b]' }, undefined],
])('lets ntfy draw Markdown only if it has no image: %j', (message, header) => {
  expect(ntfyHeaders({ ...message, isMarkdown: true })['x-markdown']).toBe(header);
});

it("puts a plugin's name on its message", () => {
  expect(ntfyHeaders({ kind: 'plugin', plugin: 'bank', text: 'Due' })['x-title']).toBe('bank: News');
});
