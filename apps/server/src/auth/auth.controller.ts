import {
  Body,
  Controller,
  Delete,
  HttpCode,
  HttpStatus,
  Post,
  Req,
  Res,
  UnauthorizedException,
  UseGuards,
} from '@nestjs/common';
import { ApiCreatedResponse } from '@nestjs/swagger';
import { ThrottlerGuard } from '@nestjs/throttler';
import type { Request, Response } from 'express';
import { Config } from '#libs/kernel';
import { SignInService } from '#libs/owner';
import { SignInDto, SignInLinkDto } from './auth.dto.js';
import { refuseCrossSite } from './cross-site.js';
import { Public } from './public.decorator.js';
import { SessionCookie } from './session-cookie.service.js';

@Controller('api/auth')
export class AuthController {
  constructor(
    private readonly signIn: SignInService,
    private readonly cookie: SessionCookie,
    private readonly config: Config,
  ) {}

  @Post('links')
  @ApiCreatedResponse({ type: SignInLinkDto })
  createLink(@Req() request: Request): Promise<SignInLinkDto> {
    return this.signIn.createLink(`${request.protocol}://${request.host}`);
  }

  @Post('sign-in')
  @Public()
  @UseGuards(ThrottlerGuard)
  @HttpCode(HttpStatus.NO_CONTENT)
  async exchange(
    @Body() { secret }: SignInDto,
    @Res({ passthrough: true }) response: Response,
  ): Promise<void> {
    refuseCrossSite(response.req, this.config.publicUrl);
    const session = await this.signIn.exchange(secret);
    if (!session) throw new UnauthorizedException('This sign-in link was already used, or has expired.');
    this.cookie.write(response, session);
  }

  @Post('sign-out')
  @HttpCode(HttpStatus.NO_CONTENT)
  async signOut(@Res({ passthrough: true }) response: Response): Promise<void> {
    const session = this.cookie.read(response.req);
    if (session) await this.signIn.signOut(session);
    this.cookie.clear(response);
  }

  @Delete('sessions')
  @HttpCode(HttpStatus.NO_CONTENT)
  signOutEverywhere(): Promise<void> {
    return this.signIn.signOutEverywhere();
  }
}
