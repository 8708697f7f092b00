import { Refusal } from '#libs/kernel';

export function refuseIf(reason: string | null): void {
  if (reason) throw new Refusal('conflict', reason);
}
