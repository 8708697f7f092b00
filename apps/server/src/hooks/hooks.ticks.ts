import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { ExtensionLog, HookTokens, ModeSettings } from '#libs/hooks';
import { Ticker } from '../background/ticker.service.js';

const RELOAD_MS = 30_000;
const PRUNE_MS = 600_000;

@Injectable()
export class HooksTicks {
  constructor(
    private readonly modes: ModeSettings,
    private readonly tokens: HookTokens,
    private readonly log: ExtensionLog,
    private readonly ticker: Ticker,
  ) {}

  @Interval(RELOAD_MS)
  reloadModes(): void {
    this.ticker.run('modes changed elsewhere', () => this.modes.reload());
  }

  @Interval(PRUNE_MS)
  prune(): void {
    this.ticker.run('expired hook tokens', () => this.tokens.prune());
    this.ticker.run('extension log', () => this.log.prune());
  }
}
