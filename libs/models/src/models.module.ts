import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { DatabaseModule } from '#libs/database';
import { OwnerModule } from '#libs/owner';
import { SecretsModule } from '#libs/secrets';
import { StoredAccount } from './accounts/account.entity.js';
import { AccountsService } from './accounts/accounts.service.js';
import { CatalogService } from './catalog.service.js';
import { Embedder } from './embedder.service.js';
import { ModelsService } from './models.service.js';
import { AccountBinding } from './plugins/account-binding.entity.js';
import { AccountBindings } from './plugins/account-bindings.service.js';
import { AccountsAreaProvider } from './plugins/accounts.area.js';
import { Pictures } from './plugins/pictures.service.js';
import { BudgetService } from './spend/budget.service.js';
import { UsageService } from './spend/usage.service.js';
import { Transcriber } from './transcriber.service.js';

const SERVICES = [
  AccountBindings,
  AccountsAreaProvider,
  AccountsService,
  BudgetService,
  CatalogService,
  Embedder,
  ModelsService,
  Transcriber,
  UsageService,
];

@Module({
  imports: [
    TypeOrmModule.forFeature([StoredAccount, AccountBinding]),
    DatabaseModule,
    OwnerModule,
    SecretsModule,
  ],
  providers: [...SERVICES, Pictures],
  exports: SERVICES,
})
export class ModelsModule {}
