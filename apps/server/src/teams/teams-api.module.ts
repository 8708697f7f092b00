import { Module } from '@nestjs/common';
import { WorkModule } from '#libs/work';
import { DelegatesController } from './delegates.controller.js';
import { GroupsController } from './groups.controller.js';
import { WorkController } from './work.controller.js';

@Module({ imports: [WorkModule], controllers: [DelegatesController, GroupsController, WorkController] })
export class TeamsApiModule {}
