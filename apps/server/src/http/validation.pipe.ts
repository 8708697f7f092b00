import { type ArgumentMetadata, type ValidationError, ValidationPipe } from '@nestjs/common';
import { Refusal, toJson } from '#libs/kernel';

/** Checks each DTO, after bounding its nesting and replacing the characters that Postgres cannot store. */
export class InputPipe extends ValidationPipe {
  constructor() {
    super({
      transform: true,
      whitelist: true,
      stopAtFirstError: true,
      exceptionFactory: (errors) => new Refusal('invalid', `${faultsOf(errors).join('; ')}.`),
    });
  }

  override transform(value: unknown, metadata: ArgumentMetadata): Promise<unknown> {
    const isInput = metadata.type !== 'custom' && value !== undefined;
    return super.transform(isInput ? toJson(value) : value, metadata);
  }
}

function faultsOf(errors: ValidationError[]): string[] {
  return errors.flatMap((error) => [
    ...Object.values(error.constraints ?? {}),
    ...faultsOf(error.children ?? []),
  ]);
}
