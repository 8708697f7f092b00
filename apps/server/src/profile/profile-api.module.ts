import { Module } from '@nestjs/common';
import { OwnerModule } from '#libs/owner';
import { ProfileController } from './profile.controller.js';

@Module({ imports: [OwnerModule], controllers: [ProfileController] })
export class ProfileApiModule {}
