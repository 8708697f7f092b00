import { Button, Group, NativeSelect, Text, TextInput } from '@mantine/core';
import { Check } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, byId, type Schemas } from '../api/client';
import { useAction } from '../api/queries';
import type { Approval } from './use-approvals';

type Remember = Schemas['ApproveDto']['remember'];

/** Each decision carries the hash of the request on screen, so it cannot settle any other. */
export function DecisionForm({ approval }: { approval: Approval }): ReactNode {
  const { id, argsHash, canRemember, conversationId } = approval;
  const [choices, setChoices] = useState<Record<string, string>>({});
  const [remember, setRemember] = useState<Remember>();
  const [reason, setReason] = useState('');
  const approve = useAction(() =>
    api.POST('/api/approvals/{id}/approve', { ...byId(id), body: { argsHash, choices, remember } }),
  );
  const reject = useAction(() =>
    api.POST('/api/approvals/{id}/reject', {
      ...byId(id),
      body: { argsHash, reason: reason.trim() || undefined },
    }),
  );
  const spans = [
    { value: '', label: 'Just this once' },
    ...(conversationId ? [{ value: 'conversation', label: 'For this chat' }] : []),
    { value: 'always', label: 'Always, for this agent' },
  ];

  return (
    <>
      {approval.choices.map(({ key, label, options, default: usual }) => (
        <NativeSelect
          key={key}
          label={label}
          data={options}
          value={choices[key] ?? usual}
          onChange={({ target }) => setChoices({ ...choices, [key]: target.value })}
        />
      ))}
      <Group gap="xs" justify="space-between">
        <Group gap="xs" wrap="nowrap">
          <Button
            leftSection={<Check size={16} />}
            flex="none"
            loading={approve.isPending}
            disabled={reject.isPending}
            onClick={() => approve.mutate()}
          >
            Approve
          </Button>
          {canRemember && (
            <NativeSelect
              aria-label="How long to allow it"
              data={spans}
              value={remember ?? ''}
              onChange={({ target }) => setRemember((target.value || undefined) as Remember)}
            />
          )}
        </Group>
        <Group gap="xs" wrap="nowrap">
          <TextInput
            aria-label="Reason for rejecting"
            placeholder="Why not? (optional)"
            maxLength={2_000}
            value={reason}
            onChange={({ target }) => setReason(target.value)}
          />
          <Button
            variant="default"
            flex="none"
            loading={reject.isPending}
            disabled={approve.isPending}
            onClick={() => reject.mutate()}
          >
            Reject
          </Button>
        </Group>
      </Group>
      {remember && (
        <Text size="xs" c="dimmed">
          Later calls of {approval.tool} will run without asking, whatever their arguments. You can revoke
          this under Approvals.
        </Text>
      )}
    </>
  );
}

export function UnknownOutcome({ id }: { id: string }): ReactNode {
  const resolve = useAction((body: Schemas['ResolveDto']) =>
    api.POST('/api/approvals/{id}/resolve', { ...byId(id), body }),
  );
  return (
    <>
      <Text size="sm" c="dimmed">
        Steward will not try this again by itself. Check for yourself, then record what you found.
      </Text>
      <Group gap="xs">
        <Button
          variant="default"
          disabled={resolve.isPending}
          onClick={() => resolve.mutate({ state: 'succeeded' })}
        >
          It happened
        </Button>
        <Button
          variant="default"
          disabled={resolve.isPending}
          onClick={() => resolve.mutate({ state: 'failed' })}
        >
          It did not happen
        </Button>
      </Group>
    </>
  );
}
