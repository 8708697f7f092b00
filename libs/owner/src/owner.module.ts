import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { DatabaseModule } from '#libs/database';
import { ApiTokensService } from './api-tokens.service.js';
import { CredentialEntity } from './credential.entity.js';
import { CredentialStore } from './credential.store.js';
import { HomeToken } from './home-token.service.js';
import { PlaceEntity } from './place.entity.js';
import { PlacesService } from './places.service.js';
import { ProfileEntity } from './profile.entity.js';
import { ProfileService } from './profile.service.js';
import { SignInService } from './sign-in.service.js';

@Module({
  imports: [DatabaseModule, TypeOrmModule.forFeature([CredentialEntity, PlaceEntity, ProfileEntity])],
  providers: [ApiTokensService, CredentialStore, HomeToken, PlacesService, ProfileService, SignInService],
  exports: [ApiTokensService, PlacesService, ProfileService, SignInService],
})
export class OwnerModule {}
