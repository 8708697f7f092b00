import { z } from 'zod';
import type { EffectDescription } from '#libs/plugin-sdk';

/** The family of the `secrets.*` tools. A new version voids the cards that are pending. */
export const SECRET_TOOLS = { name: 'secrets', version: '1' };

export const USE_TOOL = { name: `${SECRET_TOOLS.name}.use`, version: SECRET_TOOLS.version };

/** The arguments of `secrets.use`: all that the owner is asked, and never the value. */
export const secretQuestion = z.strictObject({
  secret: z.string(),
  plugin: z.string(),
  kind: z.string(),
  target: z.unknown(),
  where: z.string().nullable(),
  rule: z.enum(['every-time', 'first-time']),
});

export type SecretQuestion = z.infer<typeof secretQuestion>;

/** The target is shown as it is too, since the words for it are the plugin's own. */
export function describeQuestion(question: SecretQuestion): EffectDescription {
  const { secret, plugin, kind, target, where, rule } = question;
  const lines = [
    `Let the plugin ${plugin} use the secret "${secret}".`,
    where && `Where: ${where}`,
    `Destination: ${kind} ${JSON.stringify(target)}`,
    rule === 'every-time'
      ? 'A yes is good for one use, within a day.'
      : 'After a yes, it uses this binding without asking again.',
  ];
  return { envelope: question, preview: lines.filter(Boolean).join('\n') };
}
