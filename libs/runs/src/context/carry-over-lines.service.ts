import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { clean, clip, Logger, Scrubber, withDeadline } from '#libs/kernel';
import type { CallFacts, CarryOverRequest } from '#libs/plugin-sdk';

const TIMEOUT_MS = 5_000;
const MAX_LINES = 8;
const MAX_LINE_LENGTH = 200;

/** The note is sent with every later turn, so it loses even secrets that the vault has never held. */
const CREDENTIAL = new RegExp(
  [
    String.raw`(?<=(?:password|passwd|secret|token|api[_-]?key)\s?[:=]\s?|bearer )\S+`,
    String.raw`(?<=://)[^\s/:]+:[^\s/@]+(?=@)`,
    String.raw`\b(?:sk-|gh[pousr]_|github_pat_|xox[abp]-|AKIA|AIza|eyJ)[\w.-]{12,}`,
  ].join('|'),
  'gi',
);

export type LineSource = (request: CarryOverRequest, call: CallFacts) => Promise<unknown>;

/** The facts that plugins add to a carry-over note. */
@Injectable()
export class CarryOverLines {
  private readonly sources = new Map<string, LineSource>();

  constructor(
    private readonly scrubber: Scrubber,
    private readonly logger: Logger,
  ) {}

  /** Returns the undo. */
  register(plugin: string, source: LineSource): () => void {
    this.sources.set(plugin, source);
    return () => this.sources.delete(plugin);
  }

  /** One section for each plugin that has something to say. */
  async collect(request: CarryOverRequest, signal: AbortSignal): Promise<string[]> {
    const sections = [...this.sources].map(async ([plugin, source]) => {
      const lines = await this.ask(plugin, source, request, signal);
      return lines.length > 0 ? [[`From ${plugin}:`, ...lines].join('\n')] : [];
    });
    return (await Promise.all(sections)).flat();
  }

  private async ask(
    plugin: string,
    source: LineSource,
    request: CarryOverRequest,
    outer: AbortSignal,
  ): Promise<string[]> {
    const { agentId, conversationId } = request;
    try {
      const answer = await withDeadline(
        TIMEOUT_MS,
        (signal) => source(request, { agentId, conversationId, signal }),
        outer,
      );
      return z
        .array(z.string())
        .parse(answer)
        .slice(0, MAX_LINES)
        .map((line) => this.tidy(line));
    } catch (error) {
      this.logger.warn('A plugin gave no carry-over lines', { plugin, err: error });
      return [];
    }
  }

  private tidy(line: string): string {
    const start = clip(this.scrubber.text(clean(line)), 10 * MAX_LINE_LENGTH);
    return clip(start.replaceAll(/\s+/g, ' ').replace(CREDENTIAL, '‹removed›'), MAX_LINE_LENGTH);
  }
}
