import { Module } from '@nestjs/common';
import { ModelsModule } from '#libs/models';
import { PluginHostModule } from '#libs/plugin-host';
import { AccountBindingsController } from './account-bindings.controller.js';
import { AccountsController } from './accounts.controller.js';

@Module({
  imports: [ModelsModule, PluginHostModule],
  controllers: [AccountsController, AccountBindingsController],
})
export class AccountsApiModule {}
