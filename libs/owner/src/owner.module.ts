import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { DatabaseModule } from '#libs/database';
import { ApiTokensService } from './api-tokens.service.js';
import { CredentialEntity } from './credential.entity.js';
import { CredentialStore } from './credential.store.js';
import { HomeToken } from './home-token.service.js';
import { ScreenLockEntity } from './lock/screen-lock.entity.js';
import { ScreenLock } from './lock/screen-lock.service.js';
import { PlaceEntity } from './place.entity.js';
import { PlacesService } from './places.service.js';
import { ProfileEntity } from './profile.entity.js';
import { ProfileService } from './profile.service.js';
import { SignInService } from './sign-in.service.js';
import { Towns } from './towns.service.js';

@Module({
  imports: [
    DatabaseModule,
    TypeOrmModule.forFeature([CredentialEntity, PlaceEntity, ProfileEntity, ScreenLockEntity]),
  ],
  providers: [
    ApiTokensService,
    CredentialStore,
    HomeToken,
    PlacesService,
    ProfileService,
    ScreenLock,
    SignInService,
    Towns,
  ],
  exports: [ApiTokensService, PlacesService, ProfileService, ScreenLock, SignInService, Towns],
})
export class OwnerModule {}
