import { Module } from '@nestjs/common';
import { ModelsModule } from '#libs/models';
import { AccountsController } from './accounts.controller.js';

@Module({ imports: [ModelsModule], controllers: [AccountsController] })
export class AccountsApiModule {}
