import { Module } from '@nestjs/common';
import { EgressModule } from '#libs/egress';
import { PluginHostModule } from '#libs/plugin-host';
import { AllowancesController } from './allowances.controller.js';

@Module({ imports: [EgressModule, PluginHostModule], controllers: [AllowancesController] })
export class NetworkApiModule {}
