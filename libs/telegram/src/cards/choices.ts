import { clip } from '#libs/kernel';
import type { OwnerChoice } from '#libs/plugin-sdk';
import { literal } from './literal.js';

/** A phone cuts a longer button short, and two options could then look alike. */
const BUTTON_LENGTH = 32;

/** What each option's button says. Where that cannot be all of it, its number leads to the legend. */
export function buttonTextsOf(choice: OwnerChoice): string[] {
  const texts = fullTextsOf(choice);
  if (texts.every(fitsButton)) return texts;
  const label = clip(oneLine(choice.label), BUTTON_LENGTH / 2);
  return choice.options.map((option, index) =>
    clip(`${label}: ${index + 1}. ${oneLine(option)}`, BUTTON_LENGTH),
  );
}

/** The options in full, for the card's text. Empty when the buttons say it all. */
export function legendOf(choice: OwnerChoice): string {
  if (fullTextsOf(choice).every(fitsButton)) return '';
  const lines = choice.options.map((option, index) => `${index + 1}. ${oneLine(option)}`);
  return [`${oneLine(choice.label)}:`, ...lines].join('\n');
}

function fullTextsOf({ label, options }: OwnerChoice): string[] {
  return options.map((option) => oneLine(`${label}: ${option}`));
}

function fitsButton(text: string): boolean {
  return text.length <= BUTTON_LENGTH;
}

/** Or one option could pass for two. */
function oneLine(text: string): string {
  return literal(text).replaceAll('\n', '‹U+000A›');
}
