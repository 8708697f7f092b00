import { Injectable, type OnModuleInit } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { Config, LiveEvents, OWNER_ID, Refusal } from '#libs/kernel';
import { isTimeZone } from '#libs/plugin-sdk';
import { ProfileEntity } from './profile.entity.js';

export interface Profile {
  /** Empty until the owner gives one. */
  name: string;
  timezone: string;
  language: string | null;
}

/** A field that is absent stays as it is. `null` returns it to its default. */
export interface ProfileChanges {
  name?: string | null;
  timezone?: string | null;
  language?: string | null;
}

@Injectable()
export class ProfileService implements OnModuleInit {
  private profile: Profile;

  constructor(
    @InjectRepository(ProfileEntity) private readonly rows: Repository<ProfileEntity>,
    private readonly config: Config,
    private readonly events: LiveEvents,
  ) {
    this.profile = { name: '', timezone: config.timezone, language: null };
  }

  async onModuleInit(): Promise<void> {
    await this.reload();
  }

  /** Held in memory, because plugins read the zone synchronously. */
  current(): Profile {
    return this.profile;
  }

  async reload(): Promise<Profile> {
    const { name, timezone, language } = await this.rows.findOneByOrFail({ id: OWNER_ID });
    this.profile = { name, timezone: timezone ?? this.config.timezone, language };
    return this.profile;
  }

  async update({ name, timezone, language }: ProfileChanges): Promise<Profile> {
    await this.rows.save({
      id: OWNER_ID,
      name: name === null ? '' : name?.replaceAll(/\s+/g, ' ').trim(),
      timezone: typeof timezone === 'string' ? checkedZone(timezone) : timezone,
      language: typeof language === 'string' ? canonicalLanguage(language) : language,
    });
    const profile = await this.reload();
    this.events.publish({ type: 'profile.changed' });
    return profile;
  }
}

function checkedZone(zone: string): string {
  if (isTimeZone(zone)) return zone;
  throw new Refusal('invalid', `"${zone}" is not a time zone. Use an IANA name, such as Asia/Seoul.`);
}

function canonicalLanguage(tag: string): string {
  try {
    return new Intl.Locale(tag).toString();
  } catch {
    throw new Refusal('invalid', `"${tag}" is not a language tag. Use one such as de or es-MX.`);
  }
}
