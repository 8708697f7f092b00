import type { MissionDto } from '../../../server/src/missions/missions.dto.js';
import type { OccurrenceDto } from '../../../server/src/missions/occurrences.dto.js';
import type { SuggestionDto } from '../../../server/src/missions/schedules.dto.js';
import { type Columns, fields, paragraphs } from '../terminal/layout.js';

export const MISSION_COLUMNS: Columns<MissionDto> = {
  id: ({ id }) => id,
  state: ({ state }) => state,
  cron: ({ cron }) => cron,
  agent: runnerOf,
  next: ({ nextRuns: [next], zone }) => next && timeIn(zone, next),
  latest: ({ latest }) => latest?.state,
  problem: ({ problem }) => problem,
};

export const SUGGESTION_COLUMNS: Columns<SuggestionDto> = {
  plugin: ({ plugin }) => plugin,
  id: ({ id }) => id,
  state: ({ state }) => state,
  note: ({ note }) => note,
};

export function historyColumns(zone: string): Columns<OccurrenceDto> {
  return {
    due: ({ dueAt, isManual }) => `${timeIn(zone, dueAt)}${isManual ? ' (by hand)' : ''}`,
    state: ({ state }) => state,
    delivery: ({ delivery }) => delivery,
    run: ({ runId }) => runId,
    note: ({ note }) => note,
  };
}

export function missionView(mission: MissionDto): string {
  const { id, name, state, problem, cron, inWords, zone, nextRuns, misfirePolicy, deadlineMinutes } = mission;
  const facts = fields({
    Mission: `${name} (${id})`,
    State: problem ? `${state}. ${problem}` : state,
    Schedule: `${inWords} (${cron}), in ${zone}`,
    Next: nextRuns.map((instant) => timeIn(zone, instant)).join('\n'),
    Agent: runnerOf(mission),
    'If missed':
      misfirePolicy === 'skip-after-deadline' ? `skip after ${deadlineMinutes} minutes` : misfirePolicy,
    Reports: mission.alwaysDeliver ? 'every time' : 'only with news',
    Plugin: mission.plugin,
  });
  return paragraphs(facts, mission.prompt);
}

/** In the schedule's zone and not the terminal's, so that it reads as the cron expression does. */
export function timeIn(timeZone: string, instant: string | Date): string {
  const time = new Date(instant).toLocaleString('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' });
  return `${new Date(instant).toLocaleDateString('en', { timeZone, weekday: 'short' })} ${time}`;
}

function runnerOf({ agentId, agentRole }: MissionDto): string {
  return agentId ?? `role ${agentRole}`;
}
