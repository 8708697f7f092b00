import { Anchor, Button } from '@mantine/core';
import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { AgentAvatar } from '../agents/agent-avatar';
import { useAgentName } from '../agents/use-agents';
import { api, byId, type Schemas } from '../api/client';
import { useAction, usePages } from '../api/queries';
import { Empty } from '../ui/empty';
import { when } from '../ui/format';
import { Paged } from '../ui/loaded';
import { Row, Rows } from '../ui/rows';

export function Permissions(): ReactNode {
  const query = usePages(['permissions'], (cursor) =>
    api.GET('/api/permissions', { params: { query: { cursor } } }),
  );
  const empty = (
    <Empty icon={KeyRound} title="No standing permissions">
      Some tools can be approved for a whole chat, or for good. Those are listed here until you revoke them.
    </Empty>
  );
  return (
    <Paged query={query} empty={empty}>
      {(permissions) => (
        <Rows>
          {permissions.map((permission) => (
            <PermissionRow key={permission.id} permission={permission} />
          ))}
        </Rows>
      )}
    </Paged>
  );
}

function PermissionRow({ permission }: { permission: Schemas['PermissionDto'] }): ReactNode {
  const { id, tool, version, agentId, conversationId, createdAt } = permission;
  const nameOf = useAgentName();
  const revoke = useAction(() => api.DELETE('/api/permissions/{id}', byId(id)));
  const button = (
    <Button variant="default" size="xs" loading={revoke.isPending} onClick={() => revoke.mutate()}>
      Revoke
    </Button>
  );
  return (
    <Row
      icon={<AgentAvatar id={agentId} size={32} />}
      facts={[`Given ${when(createdAt)}`, `for version ${version}`]}
      end={button}
    >
      {nameOf(agentId)} may use <b>{tool}</b> in{' '}
      {conversationId ? (
        <Anchor component={Link} href={`/chat/${conversationId}`} inherit underline="always">
          one chat
        </Anchor>
      ) : (
        'every chat'
      )}
    </Row>
  );
}
