import { Refusal } from '#libs/kernel';
import { SkillFault } from '../format/settings.js';
import { sentenceOf } from '../skill.js';

/** Turns a fault in a file that is about to be written into a refusal, with its line. */
export function refusingFaults<T>(file: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof SkillFault ? new Refusal('invalid', sentenceOf(file, error)) : error;
  }
}
