import { at, rowsAt, textAt } from '../../draw/values';

export interface Outlet {
  name: string;
  logo: string;
}

export function outletsOf(story: unknown): Outlet[] {
  return rowsAt(story, 'outlets').map((outlet) => ({
    name: textAt(outlet, 'name'),
    logo: textAt(outlet, 'logo'),
  }));
}

/** The small print of a story. */
export function factsOf(story: unknown): string {
  const opinion = at(story, 'opinion') === true && 'Opinion';
  return [opinion, textAt(story, 'ago'), textAt(story, 'languages')].filter(Boolean).join(' · ');
}
