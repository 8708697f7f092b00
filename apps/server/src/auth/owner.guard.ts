import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { Credentials } from './credentials.service.js';
import { IS_PUBLIC } from './public.decorator.js';

/** Closes every route that is not marked `@Public()`, wherever it is mounted. */
@Injectable()
export class OwnerGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly credentials: Credentials,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const isPublic = this.reflector.getAllAndOverride(IS_PUBLIC, [context.getHandler(), context.getClass()]);
    if (!isPublic) await this.credentials.admit(context.switchToHttp().getRequest());
    return true;
  }
}
