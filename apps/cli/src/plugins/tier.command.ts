import { SubCommand } from 'nest-commander';
import { route } from '../api/route.js';
import { ApiCommand } from '../commands/base.js';

@SubCommand({
  name: 'tier',
  arguments: '<tool> <auto|gated>',
  description: "Let a hook plugin's tool run without asking, or have it ask again",
})
export class SetCallableTier extends ApiCommand {
  async run([tool, tier]: [string, string]): Promise<void> {
    const [, plugin, id] = /^([^.]+)\.(.+)$/.exec(tool) ?? [];
    if (!plugin || !id) return this.command.error('name the tool as <plugin>.<callable>');
    if (tier !== 'auto' && tier !== 'gated') return this.command.error('the tier is auto or gated');
    await this.api.put(route`/api/plugins/${plugin}/callables/${id}/tier`, { tier });
    const standing =
      tier === 'auto'
        ? 'runs without asking, until its code changes or its permissions widen'
        : 'asks before it runs';
    this.output.result({ name: tool, tier }, `${tool} ${standing}.`);
  }
}
