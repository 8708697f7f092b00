import type { Tone } from '#libs/plugin-sdk';
import { asText, lookUp } from './values';

const COLORS: Record<Tone, string> = {
  good: 'pine',
  warning: 'yellow',
  critical: 'red',
  neutral: 'gray',
  accent: 'blue',
};

/** The theme's colour for a tone. Anything else is neutral. */
export function colorOf(tone: unknown): string {
  return lookUp(COLORS, asText(tone)) ?? COLORS.neutral;
}

/** For a figure or a word on the page's own background. Neither neutral nor the accent colours text. */
export function inkOf(tone: unknown): string | undefined {
  const color = colorOf(tone);
  const isPlain = color === COLORS.neutral || color === COLORS.accent;
  return isPlain ? undefined : `var(--mantine-color-${color}-light-color)`;
}
