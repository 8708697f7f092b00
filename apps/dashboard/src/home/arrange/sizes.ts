import type { WidgetSize } from '#libs/plugin-sdk';

export const SIZE_NAMES: Record<WidgetSize, string> = { small: 'Small', medium: 'Medium' };
