import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { DatabaseModule } from '#libs/database';
import { JobsModule } from '#libs/jobs';
import { NotificationsModule } from '#libs/notifications';
import { Action } from './action.entity.js';
import { ActionsService } from './actions.service.js';
import { ApprovalsAreaProvider } from './approvals.area.js';
import { DecisionsService } from './decisions.service.js';
import { Permission } from './permission.entity.js';
import { PermissionsService } from './permissions.service.js';

const SERVICES = [ActionsService, DecisionsService, PermissionsService, ApprovalsAreaProvider];

@Module({
  imports: [DatabaseModule, JobsModule, NotificationsModule, TypeOrmModule.forFeature([Action, Permission])],
  providers: SERVICES,
  exports: SERVICES,
})
export class ApprovalsModule {}
