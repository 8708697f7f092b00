import { Refusal } from '#libs/kernel';
import { ToolFailure } from '#libs/plugin-guest';

/** A rule's refusal goes back to the model as a fault of its arguments, and the turn carries on. */
export function asToolFailure(error: unknown): never {
  throw error instanceof Refusal ? new ToolFailure('invalid-arguments', error.message) : error;
}
