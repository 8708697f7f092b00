import { Command, Option, SubCommand } from 'nest-commander';
import type { ProfileDto, UpdateProfileDto } from '../api/dtos.js';
import { fields } from '../terminal/layout.js';
import { ApiCommand, CommandGroup } from './base.js';

function profileDetails({ name, timezone, language }: ProfileDto): string {
  return fields({ Name: name, Zone: timezone, Language: language ?? 'that of each message' });
}

@SubCommand({ name: 'show', description: 'Show the profile' })
class ShowProfile extends ApiCommand {
  async run(): Promise<void> {
    const profile = await this.api.get<ProfileDto>('/api/profile');
    this.output.result(profile, profileDetails(profile));
  }
}

@SubCommand({ name: 'set', description: 'Change the profile. An empty value restores the default' })
class SetProfile extends ApiCommand {
  async run(_args: string[], options: Partial<Record<keyof UpdateProfileDto, string>>): Promise<void> {
    const changes = Object.entries(options).map(([name, value]) => [name, value || null]);
    if (changes.length === 0) this.command.error('give --name, --timezone or --language');
    const profile = await this.api.patch<ProfileDto>('/api/profile', Object.fromEntries(changes));
    this.output.result(profile, profileDetails(profile));
  }

  @Option({ flags: '--name <name>', description: 'What agents call you' })
  name(name: string): string {
    return name;
  }

  @Option({ flags: '--timezone <zone>', description: 'An IANA zone, such as Asia/Kolkata' })
  timezone(zone: string): string {
    return zone;
  }

  @Option({ flags: '--language <tag>', description: 'The language to answer in, such as fr' })
  language(tag: string): string {
    return tag;
  }
}

@Command({
  name: 'profile',
  description: 'Your name, zone and language',
  subCommands: [ShowProfile, SetProfile],
})
export class ProfileCommand extends CommandGroup {}
