import { Module } from '@nestjs/common';
import { ScheduleModule } from '@nestjs/schedule';
import { ApprovalsModule } from '#libs/approvals';
import { JobsModule } from '#libs/jobs';
import { PlatformModule } from '#libs/platform';
import { Background } from './background.service.js';

@Module({
  imports: [ScheduleModule.forRoot(), JobsModule, ApprovalsModule, PlatformModule],
  providers: [Background],
})
export class BackgroundModule {}
