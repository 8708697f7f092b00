import { Module } from '@nestjs/common';
import { OwnerModule } from '#libs/owner';
import { PlacesController } from './places.controller.js';
import { ProfileController } from './profile.controller.js';

@Module({ imports: [OwnerModule], controllers: [PlacesController, ProfileController] })
export class ProfileApiModule {}
