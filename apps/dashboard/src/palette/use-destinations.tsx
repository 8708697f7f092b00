import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { MessageSquare, Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import { AgentAvatar } from '../agents/agent-avatar';
import { useAgents } from '../agents/use-agents';
import { api, bodyOf } from '../api/client';
import { type Key, useRead } from '../api/queries';
import { Glyph } from '../draw/glyph';
import { usePageEntries } from '../draw/page-entries';
import { LESSER_PLACES, PLACES } from '../shell/places';
import { SETTINGS_TABS } from '../shell/settings-tabs';

const ICON = 17;
const PER_GROUP = 6;

export interface Destination {
  href: string;
  label: string;
  description?: string;
  icon: ReactNode;
  /** Its name finds its pages too. */
  plugin?: string;
}

interface Found {
  groups: { title: string; destinations: Destination[] }[];
  isSearching: boolean;
  error: Error | null;
}

/** Pages, agents and recent chats are matched here by name. The server finds the words of every message. */
export function useDestinations(typed: string): Found {
  const words = plain(typed).split(/\s+/).filter(Boolean);
  const matching = (destinations: Destination[]): Destination[] =>
    destinations.filter(({ label, plugin = '' }) =>
      words.every((word) => plain(`${label} ${plugin}`).includes(word)),
    );

  const pages = usePages();
  const agents = useAgents().data?.map(({ id, name, settings }) => ({
    href: `/new/${id}`,
    label: `Chat with ${name}`,
    description: settings?.description,
    icon: <AgentAvatar id={id} size={20} />,
  }));
  const recent = useRead(['conversations', 'latest'], () => api.GET('/api/conversations'));
  const titled = matching(recent.data?.items.map(({ id, title }) => chat(`/chat/${id}`, title)) ?? []);

  const [q] = useDebouncedValue(typed.trim(), 200);
  const search = useQuery({
    queryKey: ['conversations', 'first-hits', q] satisfies Key,
    queryFn: () =>
      bodyOf(api.GET('/api/conversations/search', { params: { query: { q, limit: PER_GROUP } } })),
    enabled: q !== '',
    placeholderData: keepPreviousData,
  });
  const hits = (words.length > 0 ? (search.data?.items ?? []) : []).map((hit) =>
    chat(`/chat/${hit.conversationId}/${hit.messageId}`, hit.title, hit.excerpt),
  );

  const groups = Object.entries({
    Pages: matching(pages),
    Agents: matching(agents ?? []),
    Chats: titled,
    Messages: hits,
  }).map(([title, destinations]) => ({ title, destinations: destinations.slice(0, PER_GROUP) }));
  return {
    groups: groups.filter(({ destinations }) => destinations.length > 0),
    isSearching: search.isFetching || q !== typed.trim(),
    error: search.error ?? recent.error,
  };
}

function usePages(): Destination[] {
  const core = [...PLACES, ...LESSER_PLACES].map(({ href, label, Icon }) => ({
    href,
    label,
    icon: <Icon size={ICON} />,
  }));
  const ofPlugins = (usePageEntries().data ?? []).map(({ plugin, route, title, place, icon }) => ({
    plugin,
    href: route,
    label: place === 'rail' ? title : `Settings: ${title}`,
    icon: <Glyph name={icon ?? 'plug'} size={ICON} />,
  }));
  const settings = SETTINGS_TABS.map(({ id, label }) => ({
    href: `/settings/${id}`,
    label: `Settings: ${label}`,
    icon: <Settings size={ICON} />,
  }));
  return [...core, ...ofPlugins, ...settings];
}

function chat(href: string, label: string, description?: string): Destination {
  return { href, label, description, icon: <MessageSquare size={ICON} /> };
}

function plain(text: string): string {
  return text.normalize('NFD').replaceAll(/\p{M}/gu, '').toLowerCase();
}
