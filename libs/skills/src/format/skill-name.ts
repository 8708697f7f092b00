import { clip, Refusal } from '#libs/kernel';

const MAX_LENGTH = 64;

/** The nearest thing to the text that could name a skill. It may be empty. */
export function slugOf(text: string): string {
  const words = text
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}_]+/gu);
  return words?.join('-') ?? '';
}

export function isSkillName(name: string): boolean {
  return name !== '' && name.length <= MAX_LENGTH && slugOf(name) === name;
}

/** For a skill that Steward writes. One that the owner puts in place goes by its folder, whatever that is called. */
export function checkName(name: string): void {
  if (isSkillName(name)) return;
  throw new Refusal(
    'invalid',
    `"${clip(name, 80)}" cannot name a skill. Use up to ${MAX_LENGTH} lowercase letters, digits and dashes, such as plant-care.`,
  );
}
