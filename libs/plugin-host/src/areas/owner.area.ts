import { Injectable } from '@nestjs/common';
import { AgentFiles } from '#libs/agents';
import { Clock, Config, OWNER_ID } from '#libs/kernel';
import { PlacesService, ProfileService } from '#libs/owner';
import { localDateString, type PluginUse, type StewardHost } from '#libs/plugin-sdk';
import type { Snapshot } from '#libs/plugin-wire';

@Injectable()
export class OwnerAreaProvider {
  constructor(
    private readonly profiles: ProfileService,
    private readonly places: PlacesService,
    private readonly agents: AgentFiles,
    private readonly config: Config,
    private readonly clock: Clock,
  ) {}

  viewFor({ uses }: { uses: PluginUse[] }): Pick<StewardHost, 'owner' | 'clock'> {
    const { language, formats } = this.profiles.current();
    return {
      owner: {
        ...this.facts(),
        agentForRole: (role) => this.agents.known.find(({ roles }) => roles.includes(role))?.id,
        hasAgent: (id) => this.agents.known.some((agent) => agent.id === id),
        language: async () => language ?? undefined,
        formats: async () => ({ ...formats }),
        places: uses.includes('owner:places') ? () => this.places.list() : undefined,
      },
      clock: {
        now: () => this.clock.now(),
        today: () => localDateString(this.clock.now(), this.profiles.current().timezone),
      },
    };
  }

  snapshot(): Pick<Snapshot, 'now' | 'owner' | 'agents'> {
    const agents = this.agents.known.map(({ id, roles }) => ({ id, roles }));
    return { now: this.clock.now(), owner: this.facts(), agents };
  }

  private facts(): Snapshot['owner'] {
    const protectedPaths = [this.agents.folder, this.config.path('skills'), this.config.path('plugins')];
    return { id: OWNER_ID, timezone: this.profiles.current().timezone, protectedPaths };
  }
}
