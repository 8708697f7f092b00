import type { SkillDetailDto, SkillDto } from '../api/dtos.js';
import { type Columns, fields, paragraphs } from '../terminal/layout.js';

export const COLUMNS: Columns<SkillDto> = {
  id: ({ id }) => id,
  state: stateOf,
  agents: holdersOf,
  about: ({ problem, description }) => problem ?? description,
};

export function skillDetails(skill: SkillDetailDto): string {
  const without = skill.readers.flatMap(({ agentId, whyNot }) => (whyNot ? `${agentId}: ${whyNot}` : []));
  const facts = fields({
    Id: skill.id,
    Description: skill.description,
    File: skill.file,
    Plugin: skill.plugin,
    Problem: skill.problem,
    Warnings: skill.warnings.join('\n'),
    Needs: skill.tools.join(', '),
    Agents: holdersOf(skill),
    Without: without.join('\n'),
    References: skill.references.map(({ name }) => name).join('\n'),
  });
  return paragraphs(facts, skill.body);
}

function stateOf({ problem, warnings }: SkillDto): string {
  if (problem) return 'unreadable';
  return warnings.length > 0 ? 'warning' : 'ok';
}

function holdersOf({ readers }: SkillDto): string {
  const holders = readers.filter(({ whyNot }) => whyNot === null);
  return holders.map(({ agentId }) => agentId).join(', ') || 'none';
}
