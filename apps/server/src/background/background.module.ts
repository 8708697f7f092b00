import { Module } from '@nestjs/common';
import { ScheduleModule } from '@nestjs/schedule';
import { ApprovalsModule } from '#libs/approvals';
import { JobsModule } from '#libs/jobs';
import { PlatformModule } from '#libs/platform';
import { RunsModule } from '#libs/runs';
import { Background } from './background.service.js';

@Module({
  imports: [ScheduleModule.forRoot(), JobsModule, ApprovalsModule, RunsModule, PlatformModule],
  providers: [Background],
})
export class BackgroundModule {}
