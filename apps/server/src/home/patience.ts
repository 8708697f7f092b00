import type { Patience } from '#libs/screens';
import type { BriefQuery } from './widgets.dto.js';

export function patienceOf({ brief }: BriefQuery): Patience {
  return brief ? 'brief' : 'full';
}
