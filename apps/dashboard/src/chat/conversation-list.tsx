import { Box, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { usePages } from '../api/queries';
import { SidebarLink } from '../shell/sidebar-link';
import { Paged } from '../ui/loaded';

interface Props {
  onNavigate: () => void;
}

export function ConversationList({ onNavigate }: Props): ReactNode {
  const [typed, setTyped] = useState('');
  const [q] = useDebouncedValue(typed.trim(), 200);
  return (
    <>
      <TextInput
        type="search"
        aria-label="Search chats"
        placeholder="Search chats"
        maxLength={500}
        leftSection={<Search size={15} />}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <Box flex={1} style={{ overflowY: 'auto' }}>
        {q ? <Matches q={q} onNavigate={onNavigate} /> : <Recent onNavigate={onNavigate} />}
      </Box>
    </>
  );
}

function Recent({ onNavigate }: Props): ReactNode {
  const query = usePages(['conversations'], (cursor) =>
    api.GET('/api/conversations', { params: { query: { cursor } } }),
  );
  return (
    <Paged query={query} empty={<Hint>Your chats will appear here.</Hint>}>
      {(items) => (
        <>
          <Hint>Recent</Hint>
          {items.map(({ id, title }) => (
            <SidebarLink key={id} href={`/chat/${id}`} label={title} onClick={onNavigate} />
          ))}
        </>
      )}
    </Paged>
  );
}

function Matches({ q, onNavigate }: Props & { q: string }): ReactNode {
  const query = usePages(['conversations', 'search', q], (cursor) =>
    api.GET('/api/conversations/search', { params: { query: { q, cursor } } }),
  );
  return (
    <Paged query={query} empty={<Hint>No message has those words.</Hint>}>
      {(hits) =>
        hits.map(({ messageId, conversationId, title, excerpt }) => (
          <SidebarLink
            key={messageId}
            href={`/chat/${conversationId}/${messageId}`}
            label={title}
            description={
              <Text span inherit lineClamp={3} style={{ whiteSpace: 'normal' }}>
                {excerpt}
              </Text>
            }
            onClick={onNavigate}
          />
        ))
      }
    </Paged>
  );
}

function Hint({ children }: { children: string }): ReactNode {
  return (
    <Text size="xs" c="dimmed" px={10} py={6}>
      {children}
    </Text>
  );
}
