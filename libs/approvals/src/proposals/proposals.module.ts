import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { DatabaseModule, PluginDatabaseModule } from '#libs/database';
import { PolicyHandlers } from './policy-handlers.service.js';
import { ProposalWriter } from './proposal-writer.service.js';
import { ProposalEntity } from './proposal.entity.js';
import { ProposalsAreaProvider } from './proposals.area.js';
import { ProposalsService } from './proposals.service.js';

const SERVICES = [PolicyHandlers, ProposalsAreaProvider, ProposalsService];

@Module({
  imports: [DatabaseModule, PluginDatabaseModule, TypeOrmModule.forFeature([ProposalEntity])],
  providers: [...SERVICES, ProposalWriter],
  exports: SERVICES,
})
export class ProposalsModule {}
