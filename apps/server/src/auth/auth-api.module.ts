import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { minutes, ThrottlerModule } from '@nestjs/throttler';
import { OwnerModule } from '#libs/owner';
import { AuthController } from './auth.controller.js';
import { Credentials } from './credentials.service.js';
import { LockController } from './lock.controller.js';
import { OwnerGuard } from './owner.guard.js';
import { SessionCookie } from './session-cookie.service.js';
import { TokensController } from './tokens.controller.js';

@Module({
  imports: [
    OwnerModule,
    ThrottlerModule.forRoot({
      throttlers: [{ limit: 10, ttl: minutes(1) }],
      errorMessage: 'Too many sign-in attempts. Wait a minute, then open the link again.',
    }),
  ],
  controllers: [AuthController, LockController, TokensController],
  providers: [Credentials, SessionCookie, { provide: APP_GUARD, useClass: OwnerGuard }],
  exports: [Credentials],
})
export class AuthApiModule {}
