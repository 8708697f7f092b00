import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { LiveEvents } from '#libs/kernel';
import type { Mode } from './modes.js';

export const MAX_ADDITION_LENGTH = 4_000;

export interface ModeChoices {
  /** Whether `post_inbound_signals` hooks run. */
  hooksEnabled: boolean;
  /** The owner's own words for the prompt of a turn in each mode. */
  additions: Partial<Record<Mode, string>>;
}

/** Held in memory, so that a turn that they do not concern makes no query. */
@Injectable()
export class ModeSettings implements OnModuleInit {
  private choices: ModeChoices = { hooksEnabled: true, additions: {} };

  constructor(
    private readonly dataSource: DataSource,
    private readonly events: LiveEvents,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.reload();
  }

  current(): ModeChoices {
    return this.choices;
  }

  async reload(): Promise<ModeChoices> {
    [this.choices] = await this.dataSource.query<[ModeChoices]>(
      'select hooks_enabled as "hooksEnabled", additions from steward.mode_settings',
    );
    return this.choices;
  }

  switchHooks(isEnabled: boolean): Promise<ModeChoices> {
    return this.change('hooks_enabled = $1', isEnabled);
  }

  /** An empty text removes it. */
  setAddition(mode: Mode, text: string): Promise<ModeChoices> {
    const changed = JSON.stringify({ [mode]: text.trim() || null });
    return this.change('additions = jsonb_strip_nulls(additions || $1::jsonb)', changed);
  }

  private async change(assignment: string, value: unknown): Promise<ModeChoices> {
    await this.dataSource.query(`update steward.mode_settings set ${assignment}`, [value]);
    await this.reload();
    this.events.publish({ type: 'modes.changed' });
    return this.choices;
  }
}
