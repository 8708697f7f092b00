import { Option } from 'nest-commander';
import type { NewMissionDto } from '../../../server/src/missions/missions.dto.js';
import { ApiCommand } from '../commands/base.js';
import { wholeNumber } from '../commands/parsers.js';
import { textOrInput } from '../terminal/standard-input.js';

export interface MissionOptions {
  name?: string;
  cron?: string;
  prompt?: string;
  tz?: string;
  agent?: string;
  role?: string;
  misfire?: NewMissionDto['misfirePolicy'];
  deadline?: number;
  reportMax?: number;
  alwaysDeliver?: boolean;
}

export async function settingsOf(options: MissionOptions): Promise<Partial<NewMissionDto>> {
  const { name, cron, prompt, tz, agent, role, misfire, deadline, reportMax, alwaysDeliver } = options;
  return {
    name,
    cron,
    prompt: prompt && (await textOrInput(prompt)),
    timezone: tz === '' ? null : tz,
    agentId: agent,
    agentRole: role,
    misfirePolicy: misfire,
    deadlineMinutes: deadline,
    reportMax,
    alwaysDeliver,
  };
}

export abstract class MissionSettingsCommand extends ApiCommand {
  @Option({ flags: '--cron <expression>', description: 'Five fields, in quotes, such as "30 7 * * 1-5"' })
  cron(expression: string): string {
    return expression;
  }

  @Option({
    flags: '--prompt <text>',
    description: 'What the agent is told each time, or - for standard input',
  })
  prompt(text: string): string {
    return text;
  }

  @Option({ flags: '--tz <zone>', description: 'An IANA zone. Empty or absent, it follows yours' })
  tz(zone: string): string {
    return zone;
  }

  @Option({ flags: '--agent <id>', description: 'The agent that runs it' })
  agent(id: string): string {
    return id;
  }

  @Option({ flags: '--role <role>', description: 'In place of --agent: whichever agent has the role' })
  role(role: string): string {
    return role;
  }

  @Option({ flags: '--misfire <policy>', description: 'coalesce, latest-only or skip-after-deadline' })
  misfire(policy: string): string {
    return policy;
  }

  @Option({ flags: '--deadline <minutes>', description: 'How late skip-after-deadline still runs' })
  deadline(minutes: string): number {
    return wholeNumber(minutes, 1);
  }

  @Option({ flags: '--report-max <characters>', description: 'The longest report, from 200 to 6000' })
  reportMax(characters: string): number {
    return wholeNumber(characters, 1);
  }

  @Option({ flags: '--always-deliver', description: 'Send its answer every time' })
  alwaysDeliver(): boolean {
    return true;
  }

  @Option({ flags: '--no-always-deliver', description: 'Send only what it reports' })
  onlyReports(): boolean {
    return false;
  }
}
