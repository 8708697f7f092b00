import { type CustomDecorator, SetMetadata } from '@nestjs/common';

export const IS_PUBLIC = Symbol('public');

/** Lets a route answer without a credential. Under the API's paths, protect.ts must let it through too. */
export const Public = (): CustomDecorator<symbol> => SetMetadata(IS_PUBLIC, true);
