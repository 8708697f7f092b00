import type { WidgetDescriptor } from '#libs/plugin-guest';
import type { Choice, WidgetRequest } from '#libs/plugin-sdk';
import type { Kept, Patience } from '../kept-answers.service.js';
import type { DrawnBody } from './bodies.js';

/** Something that can be placed: a plugin's widget, a glance's card, or the world clock. */
export interface Widget extends Pick<WidgetDescriptor, 'id' | 'title' | 'sizes' | 'sensitive' | 'settings'> {
  plugin: string;
  route: string | null;
  /** False keeps it out of the gallery and the defaults. A placement that it already has stays. */
  isOffered: boolean;
  /** What Home says while there is no body. */
  whenEmpty?: string;
  readBody(request: WidgetRequest, patience: Patience): Promise<Kept<DrawnBody | null>>;
  /** For the settings whose options a function gives. */
  readOptions?(key: string, patience: Patience): Promise<Kept<Choice[]>>;
}
