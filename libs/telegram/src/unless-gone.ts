import { Refusal } from '#libs/kernel';

/** Undefined in place of a refusal that the thing is not found. A chat outlives much of what it mentions. */
export function unlessGone<T>(lookUp: Promise<T>): Promise<T | undefined> {
  return lookUp.catch((error: unknown) => {
    if (error instanceof Refusal && error.kind === 'not-found') return undefined;
    throw error;
  });
}
