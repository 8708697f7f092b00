import { Injectable } from '@nestjs/common';
import { clip, Clock, Refusal } from '#libs/kernel';
import { type BlockView, blockView, type GlanceView, glanceViews } from './contribution-views.js';
import { Contributions } from './contributions.service.js';
import { nextReadIn } from './freshness.js';
import type { Patience } from './kept-answers.service.js';
import { LayoutStore } from './layout.store.js';
import { type WidgetBoard, WidgetBoards } from './widgets/widget-boards.service.js';

export interface HomeView extends WidgetBoard {
  /** Every glance, with whether it is shown. */
  glances: GlanceView[];
  blocks: BlockView[];
}

/** Whether the owner has asked to see a thing that is sensitive. */
export type Reveals = (kind: 'widget' | 'block', id: string) => boolean;

/** What plugins put on Home. */
@Injectable()
export class Home {
  constructor(
    private readonly contributions: Contributions,
    private readonly boards: WidgetBoards,
    private readonly layout: LayoutStore,
    private readonly clock: Clock,
  ) {}

  async read(patience: Patience, reveals: Reveals): Promise<HomeView> {
    const [{ hiddenGlances }, glances, blocks] = await Promise.all([
      this.layout.read(),
      this.contributions.glances(patience),
      this.contributions.blocks(patience),
    ]);
    const isRevealed = (id: string): boolean => reveals('widget', id);
    const { widgets, nextReadMs } = await this.boards.placed('home', patience, { glances, isRevealed });
    const onHome = widgets.map(({ widget }) => widget);
    const timings = [...glances, ...blocks].map(({ kept }) => kept);
    return {
      glances: glanceViews(glances, hiddenGlances, onHome),
      widgets,
      blocks: blocks
        .map((block) => blockView(block, reveals('block', block.id)))
        .filter(({ state }) => state !== 'empty'),
      nextReadMs: Math.min(nextReadMs, nextReadIn(timings, this.clock.now())),
    };
  }

  async setGlanceHidden(id: string, isHidden: boolean): Promise<void> {
    if (!this.contributions.hasGlance(id)) {
      throw new Refusal('not-found', `There is no glance ${clip(id, 100)}.`);
    }
    await this.layout.setHidden('hiddenGlances', id, isHidden);
  }
}
