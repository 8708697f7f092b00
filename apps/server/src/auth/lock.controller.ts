import { Body, Controller, Delete, Get, HttpCode, HttpStatus, Patch, Post, Req } from '@nestjs/common';
import { ApiOkResponse } from '@nestjs/swagger';
import type { Request } from 'express';
import { Refusal } from '#libs/kernel';
import { ScreenLock } from '#libs/owner';
import { Credentials } from './credentials.service.js';
import { LockSettingsDto, LockStatusDto, UnlockDto } from './lock.dto.js';

@Controller('api/lock')
export class LockController {
  constructor(
    private readonly screenLock: ScreenLock,
    private readonly credentials: Credentials,
  ) {}

  @Get()
  @ApiOkResponse({ type: LockStatusDto })
  status(@Req() request: Request): Promise<LockStatusDto> {
    return this.screenLock.status(this.credentials.sessionOf(request));
  }

  @Patch()
  @HttpCode(HttpStatus.NO_CONTENT)
  configure(@Body() settings: LockSettingsDto): Promise<void> {
    return this.screenLock.configure(settings);
  }

  @Delete('pin')
  @HttpCode(HttpStatus.NO_CONTENT)
  removePin(): Promise<void> {
    return this.screenLock.removePin();
  }

  @Post()
  @HttpCode(HttpStatus.NO_CONTENT)
  lock(@Req() request: Request): Promise<void> {
    return this.screenLock.lock(this.browserOf(request));
  }

  @Post('activity')
  @HttpCode(HttpStatus.NO_CONTENT)
  putOff(@Req() request: Request): Promise<void> {
    return this.screenLock.putOff(this.browserOf(request));
  }

  @Post('unlock')
  @HttpCode(HttpStatus.NO_CONTENT)
  unlock(@Req() request: Request, @Body() { pin }: UnlockDto): Promise<void> {
    return this.screenLock.unlock(this.browserOf(request), pin);
  }

  private browserOf(request: Request): string {
    const session = this.credentials.sessionOf(request);
    if (session) return session;
    throw new Refusal('conflict', 'The lock is for a browser, and this request came with an API token.');
  }
}
