import { Command, Option, SubCommand } from 'nest-commander';
import type { ProfileDto } from '../api/dtos.js';
import { fields } from '../terminal/layout.js';
import { ApiCommand, CommandGroup } from './base.js';

type ProfileOptions = Partial<Record<'name' | 'timezone' | 'language' | 'time' | 'date', string>>;

function profileDetails({ name, timezone, language, formats }: ProfileDto): string {
  return fields({
    Name: name,
    Zone: timezone,
    Language: language ?? 'that of each message',
    Times: formats.time,
    Dates: formats.date,
  });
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
  async run(_args: string[], options: ProfileOptions): Promise<void> {
    const changes = Object.entries(options).map(([name, value]) => [name, value || null]);
    if (changes.length === 0) this.command.error('give --name, --timezone, --language, --time or --date');
    const { time, date, ...about } = Object.fromEntries(changes);
    const profile = await this.api.patch<ProfileDto>('/api/profile', { ...about, formats: { time, date } });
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

  @Option({ flags: '--time <format>', description: 'How to write times: 12h or 24h' })
  time(format: string): string {
    return format;
  }

  @Option({ flags: '--date <format>', description: 'How to write dates: short, long or iso' })
  date(format: string): string {
    return format;
  }
}

@Command({
  name: 'profile',
  description: 'Your name, zone, language and formats',
  subCommands: [ShowProfile, SetProfile],
})
export class ProfileCommand extends CommandGroup {}
