import type { HostAreas } from '#libs/plugin-guest';
import { AREA_METHODS } from '#libs/plugin-wire';

/** The same areas, with each method that writes refusing. */
export function readOnly(areas: HostAreas): HostAreas {
  const guarded = Object.entries(AREA_METHODS).map(([name, effects]) => {
    const area: object | undefined = Reflect.get(areas, name);
    const writers = Object.entries(effects).filter(
      ([method, effect]) => effect === 'writes' && area && Reflect.get(area, method),
    );
    const refusals = writers.map(([method]) => [method, () => refuse(`${name}.${method}`)]);
    return [name, area && { ...area, ...Object.fromEntries(refusals) }];
  });
  return { ...areas, ...Object.fromEntries(guarded) };
}

function refuse(method: string): Promise<never> {
  return Promise.reject(new Error(`${method} changes something, and this call is read-only.`));
}
