const AXIS_NUMBER = new Intl.NumberFormat(undefined, { notation: 'compact', maximumSignificantDigits: 3 });

export const SERIES_COLORS = ['pine', 'blue', 'orange', 'grape', 'cyan', 'pink'].map(shadeOf);

/** One of the theme's colours, as strong as a line or a bar needs it in both themes. */
export function shadeOf(color: string): string {
  return `var(--mantine-color-${color}-6)`;
}

export function axisNumber(value: number, isPercent: boolean): string {
  return AXIS_NUMBER.format(value) + (isPercent ? '%' : '');
}
