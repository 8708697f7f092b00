import { Module } from '@nestjs/common';
import { SecretToolsModule } from '#libs/platform';
import { OwnerSecretsModule } from '#libs/secrets';
import { SecretsController } from './secrets.controller.js';

@Module({ imports: [OwnerSecretsModule, SecretToolsModule], controllers: [SecretsController] })
export class SecretsApiModule {}
