import { Injectable } from '@nestjs/common';
import { AgentFiles } from '#libs/agents';
import { Clock, Config, OWNER_ID } from '#libs/kernel';
import { ProfileService } from '#libs/owner';
import { localDateString, type StewardHost } from '#libs/plugin-sdk';

@Injectable()
export class OwnerAreaProvider {
  constructor(
    private readonly profiles: ProfileService,
    private readonly agents: AgentFiles,
    private readonly config: Config,
    private readonly clock: Clock,
  ) {}

  view(): Pick<StewardHost, 'owner' | 'clock'> {
    const { timezone, language } = this.profiles.current();
    return {
      owner: {
        id: OWNER_ID,
        timezone,
        protectedPaths: [this.agents.folder, this.config.path('skills')],
        agentForRole: (role) => this.agents.known.find(({ roles }) => roles.includes(role))?.id,
        hasAgent: (id) => this.agents.known.some((agent) => agent.id === id),
        language: async () => language ?? undefined,
      },
      clock: {
        now: () => this.clock.now(),
        today: () => localDateString(this.clock.now(), timezone),
      },
    };
  }
}
