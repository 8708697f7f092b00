import { Injectable, type OnModuleInit } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { Config, LiveEvents, OWNER_ID, Refusal } from '#libs/kernel';
import type { OwnerFormats } from '#libs/plugin-sdk';
import { ProfileEntity } from './profile.entity.js';
import { checkedZone } from './zone.js';

export interface Profile {
  /** Empty until the owner gives one. */
  name: string;
  timezone: string;
  language: string | null;
  formats: OwnerFormats;
}

/** A field that is absent stays as it is. `null` returns it to its default. */
export interface ProfileChanges {
  name?: string | null;
  timezone?: string | null;
  language?: string | null;
  formats?: Partial<OwnerFormats>;
}

@Injectable()
export class ProfileService implements OnModuleInit {
  private profile: Profile;

  constructor(
    @InjectRepository(ProfileEntity) private readonly rows: Repository<ProfileEntity>,
    private readonly config: Config,
    private readonly events: LiveEvents,
  ) {
    this.profile = {
      name: '',
      timezone: config.timezone,
      language: null,
      formats: { time: null, date: null },
    };
  }

  async onModuleInit(): Promise<void> {
    await this.reload();
  }

  /** Held in memory, because plugins read the zone synchronously. */
  current(): Profile {
    return this.profile;
  }

  async reload(): Promise<Profile> {
    const row = await this.rows.findOneByOrFail({ id: OWNER_ID });
    const { name, timezone, language } = row;
    const formats = { time: row.timeFormat, date: row.dateFormat };
    this.profile = { name, timezone: timezone ?? this.config.timezone, language, formats };
    return this.profile;
  }

  async update({ name, timezone, language, formats }: ProfileChanges): Promise<Profile> {
    await this.rows.save({
      id: OWNER_ID,
      name: name === null ? '' : name?.replaceAll(/\s+/g, ' ').trim(),
      timezone: typeof timezone === 'string' ? checkedZone(timezone) : timezone,
      language: typeof language === 'string' ? canonicalLanguage(language) : language,
      timeFormat: formats?.time,
      dateFormat: formats?.date,
    });
    const profile = await this.reload();
    this.events.publish({ type: 'profile.changed' });
    return profile;
  }
}

function canonicalLanguage(tag: string): string {
  try {
    return new Intl.Locale(tag).toString();
  } catch {
    throw new Refusal('invalid', `"${tag}" is not a language tag. Use one such as de or es-MX.`);
  }
}
