import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ApprovalsModule } from '#libs/approvals';
import { DatabaseModule } from '#libs/database';
import { JobsModule } from '#libs/jobs';
import { NotificationsModule } from '#libs/notifications';
import { ToolsModule } from '#libs/tools';
import { ErrandsModule } from '../errands/index.js';
import { AlertActions } from './alerts/alert-actions.service.js';
import { Findings } from './alerts/findings.service.js';
import { FindingEntity } from './findings/finding.entity.js';
import { FindingsRecorder } from './findings/findings-recorder.service.js';
import { Hush } from './findings/hush.service.js';
import { MuteEntity } from './findings/mute.entity.js';
import { Notes } from './findings/notes.service.js';
import { Waker } from './findings/waker.service.js';
import { Ledger } from './ledger/ledger.service.js';
import { RunRecorder } from './ledger/run-recorder.service.js';
import { WatchKeeper } from './ledger/watch-keeper.service.js';
import { WatcherRunner } from './ledger/watcher-runner.service.js';
import { WatcherEntity } from './ledger/watcher.entity.js';
import { WatcherBoard } from './watcher-board.service.js';
import { Watchers } from './watchers.service.js';

const SERVICES = [Watchers, WatcherRunner, WatchKeeper, Waker, WatcherBoard, Findings, Hush, AlertActions];

@Module({
  imports: [
    TypeOrmModule.forFeature([WatcherEntity, FindingEntity, MuteEntity]),
    ApprovalsModule,
    DatabaseModule,
    ErrandsModule,
    JobsModule,
    NotificationsModule,
    ToolsModule,
  ],
  providers: [...SERVICES, Ledger, RunRecorder, FindingsRecorder, Notes],
  exports: SERVICES,
})
export class WatchersModule {}
