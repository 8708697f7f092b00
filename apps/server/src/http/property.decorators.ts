import { ValidateIf } from 'class-validator';

/** The schema of a property that holds any JSON value. */
export const ANY_JSON = { oneOf: [{}] };

/** Unlike `IsOptional`, it lets no null through. */
export function MayBeAbsent(): PropertyDecorator {
  return ValidateIf((_dto, value) => value !== undefined);
}
