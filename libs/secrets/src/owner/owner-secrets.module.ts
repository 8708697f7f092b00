import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ApprovalsModule } from '#libs/approvals';
import { DatabaseModule } from '#libs/database';
import { SecretsModule } from '../secrets.module.js';
import { Binding } from './binding.entity.js';
import { Consent } from './consent.entity.js';
import { Consents } from './consents.service.js';
import { SecretCourier } from './courier.service.js';
import { Destinations } from './destinations.service.js';
import { OwnerSecret } from './owner-secret.entity.js';
import { OwnerSecrets } from './owner-secrets.service.js';
import { SecretStore } from './secret-store.service.js';
import { SecretUse } from './secret-use.entity.js';
import { SecretsAreaProvider } from './secrets.area.js';
import { UseLog } from './use-log.service.js';

const SERVICES = [OwnerSecrets, SecretsAreaProvider, SecretCourier, Destinations, Consents];

@Module({
  imports: [
    TypeOrmModule.forFeature([OwnerSecret, Binding, Consent, SecretUse]),
    DatabaseModule,
    ApprovalsModule,
    SecretsModule,
  ],
  providers: [...SERVICES, SecretStore, UseLog],
  exports: SERVICES,
})
export class OwnerSecretsModule {}
