import { Module } from '@nestjs/common';
import { ApprovalsModule } from '#libs/approvals';
import { ApprovalsController } from './approvals.controller.js';
import { PermissionsController } from './permissions.controller.js';

@Module({ imports: [ApprovalsModule], controllers: [ApprovalsController, PermissionsController] })
export class ApprovalsApiModule {}
