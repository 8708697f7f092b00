import { Module } from '@nestjs/common';
import { ProposalsModule } from '#libs/approvals';
import { ProposalsController } from './proposals.controller.js';

@Module({ imports: [ProposalsModule], controllers: [ProposalsController] })
export class ProposalsApiModule {}
