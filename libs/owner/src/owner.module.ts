import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ApiTokensService } from './api-tokens.service.js';
import { CredentialEntity } from './credential.entity.js';
import { CredentialStore } from './credential.store.js';
import { HomeToken } from './home-token.service.js';
import { ProfileEntity } from './profile.entity.js';
import { ProfileService } from './profile.service.js';
import { SignInService } from './sign-in.service.js';

@Module({
  imports: [TypeOrmModule.forFeature([CredentialEntity, ProfileEntity])],
  providers: [ApiTokensService, CredentialStore, HomeToken, ProfileService, SignInService],
  exports: [ApiTokensService, ProfileService, SignInService],
})
export class OwnerModule {}
