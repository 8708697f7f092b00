import { Injectable } from '@nestjs/common';
import { clip, Logger, Refusal } from '#libs/kernel';
import { Serving } from '../serving.service.js';
import { canBeLowered } from './overview.js';

/** The owner's word on whether each callable of a hook plugin asks before it runs. */
@Injectable()
export class CallableTiers {
  constructor(
    private readonly serving: Serving,
    private readonly logger: Logger,
  ) {}

  async set(name: string, id: string, tier: 'auto' | 'gated'): Promise<void> {
    await this.serving.amend(name, (record) => {
      const hook = record.package.hooks?.set?.hooks.find((one) => one.type === 'callable' && one.id === id);
      if (!hook) {
        const rule = 'Only the tier of a callable of a hook plugin can be changed.';
        throw new Refusal('not-found', `${name} has no callable ${clip(id, 80)}. ${rule}`);
      }
      if (tier === 'auto' && !canBeLowered(hook)) {
        throw new Refusal(
          'conflict',
          `${name}.${id} always asks, since its PLUGIN.md says requires_approval: true.`,
        );
      }
      const others = record.lowered.filter((other) => other !== id);
      return { ...record, lowered: tier === 'auto' ? [...others, id] : others };
    });
    this.logger.info("The owner set a callable's tier", { plugin: name, callable: id, tier });
  }
}
