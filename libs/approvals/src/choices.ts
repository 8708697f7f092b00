import { clip, Refusal } from '#libs/kernel';
import type { OwnerChoice } from '#libs/plugin-sdk';

/** One listed option for every choice: the owner's answer, or else the default. */
export function pickChoices(choices: OwnerChoice[], answers: Record<string, string>): Record<string, string> {
  const picked = new Map(choices.map((choice) => [choice.key, choice.default]));
  for (const [key, answer] of Object.entries(answers)) {
    const choice = choices.find((offered) => offered.key === key);
    if (!choice) throw new Refusal('invalid', `This request has no choice called ${clip(key, 80)}.`);
    if (!choice.options.includes(answer)) {
      throw new Refusal('invalid', `${choice.label} must be one of: ${choice.options.join(', ')}.`);
    }
    picked.set(key, answer);
  }
  return Object.fromEntries(picked);
}
