import type { Check } from '#libs/kernel';

interface Repair {
  title: string;
  /** Where in the dashboard it is put right. */
  route: string;
  /** Another part of Steward notifies the owner of it. */
  isTold?: boolean;
}

/** A check, whose name identifies its fault. Set-up that the owner has yet to do warns, and needs no repair. */
export interface Diagnosis extends Check {
  repair?: Repair;
}

export function needsRepair(check: Check, repair: Repair): Diagnosis {
  return { ...check, repair };
}
