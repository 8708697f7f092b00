import type { Schemas } from '../api/client';

type Settings = Schemas['CreateAgentDto'];

/** An agent's settings as inputs hold them, where an unset value is an empty string. */
export interface AgentFields {
  id: string;
  name: string;
  description: string;
  persona: string;
  avatar: string;
  account: string;
  model: string;
  idleRollover: string;
  maxTurns: number | '';
  default: boolean;
  tools: string[];
  skills: string[];
  roles: string[];
  starters: string[];
}

export function fieldsOf(settings: Partial<Settings> = {}): AgentFields {
  return {
    id: settings.id ?? '',
    name: settings.name ?? '',
    description: settings.description ?? '',
    persona: settings.persona ?? '',
    avatar: settings.avatar ?? '',
    account: settings.account ?? '',
    model: settings.model ?? '',
    idleRollover: settings.idleRollover ?? '3h',
    maxTurns: settings.maxTurns ?? '',
    default: settings.default ?? false,
    tools: settings.tools ?? [],
    skills: settings.skills ?? ['*'],
    roles: settings.roles ?? [],
    starters: settings.starters ?? [],
  };
}

export function settingsOf(fields: AgentFields): Settings {
  return {
    ...fields,
    avatar: fields.avatar.trim() || null,
    account: fields.account || null,
    model: fields.model.trim() || null,
    maxTurns: fields.maxTurns || null,
    default: fields.default || null,
  };
}

/** Sending only these leaves the rest of the file as its author wrote it. */
export function changesBetween(before: Settings, after: Settings): Partial<Settings> {
  const earlier = new Map(Object.entries(before));
  return Object.fromEntries(
    Object.entries(after).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(earlier.get(key)),
    ),
  );
}

/** The id doubles as the handle, which has at most 20 characters. */
export function idFrom(name: string): string {
  const unaccented = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const words = unaccented.match(/[a-z0-9]+/g) ?? [];
  return words.join('-').slice(0, 20).replace(/-$/, '');
}
