import { Body, Controller, Get, Patch } from '@nestjs/common';
import { ApiOkResponse } from '@nestjs/swagger';
import { ProfileService } from '#libs/owner';
import { ProfileDto, UpdateProfileDto } from './profile.dto.js';

@Controller('api/profile')
export class ProfileController {
  constructor(private readonly profile: ProfileService) {}

  @Get()
  @ApiOkResponse({ type: ProfileDto })
  read(): Promise<ProfileDto> {
    return this.profile.reload();
  }

  @Patch()
  @ApiOkResponse({ type: ProfileDto })
  update(@Body() changes: UpdateProfileDto): Promise<ProfileDto> {
    return this.profile.update(changes);
  }
}
