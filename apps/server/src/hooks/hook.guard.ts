import {
  type CanActivate,
  createParamDecorator,
  type ExecutionContext,
  ForbiddenException,
  Injectable,
} from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { Request, Response } from 'express';
import type { HookPermission } from '#libs/plugin-guest';
import { HookCredentials } from './hook-credentials.service.js';

/** The permission that a plugin route asks for. */
export const Needs = Reflector.createDecorator<HookPermission>();

export const HookCaller = createParamDecorator(
  (_data: unknown, context: ExecutionContext): unknown =>
    context.switchToHttp().getResponse<Response>().locals.caller,
);

@Injectable()
export class HookGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly credentials: HookCredentials,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const http = context.switchToHttp();
    const caller = await this.credentials.admit(http.getRequest<Request>());
    const needed: HookPermission | undefined = this.reflector.get(Needs, context.getHandler());
    if (needed && !caller.permissions.includes(needed)) {
      throw new ForbiddenException(`This route needs "${needed}: true" under permissions in PLUGIN.md.`);
    }
    http.getResponse<Response>().locals.caller = caller;
    return true;
  }
}
