import { Injectable } from '@nestjs/common';
import type { Turn } from '../loop/turn.js';
import type { Step } from '../transcript/transcripts.service.js';

export interface Briefing {
  /** A paragraph for the system prompt. */
  prompt?: string;
  /** Tools that are of no use just now. The model is not told of them, which keeps each request small. */
  unlisted?: string[];
}

type Briefer = (turn: Turn, context: Step[]) => Promise<Briefing>;

/** What the libraries above add to a request to the model, or keep out of it. */
@Injectable()
export class Briefings {
  private readonly briefers: Briefer[] = [];

  register(briefer: Briefer): void {
    this.briefers.push(briefer);
  }

  async for(turn: Turn, context: Step[]): Promise<{ paragraphs: string[]; unlisted: Set<string> }> {
    const briefings = await Promise.all(this.briefers.map((brief) => brief(turn, context)));
    return {
      paragraphs: briefings.flatMap(({ prompt }) => prompt || []),
      unlisted: new Set(briefings.flatMap(({ unlisted = [] }) => unlisted)),
    };
  }
}
