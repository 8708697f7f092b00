import type { Schemas } from '../api/client';

export type Skill = Schemas['SkillDto'];
export type SkillDetail = Schemas['SkillDetailDto'];

export const BACK = { href: '/skills', label: 'Skills' };

export function routeTo(id: string): string {
  return `/skills/${encodeURIComponent(id)}`;
}

export function originOf({ agentId, plugin }: Skill, nameOf: (id: string) => string): string {
  if (plugin) return `From the plugin ${plugin}`;
  return agentId ? `${nameOf(agentId)}’s own` : 'Shared';
}
