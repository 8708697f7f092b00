import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ApprovalsModule } from '#libs/approvals';
import { FilesModule } from '#libs/files';
import { NotificationsModule } from '#libs/notifications';
import { RunsModule } from '#libs/runs';
import { ToolsModule } from '#libs/tools';
import { Assignees } from './assignees.service.js';
import { ErrandLedger } from './errand-ledger.service.js';
import { Errand } from './errand.entity.js';
import { Errands } from './errands.service.js';
import { ReportTools } from './report-tools.service.js';

@Module({
  imports: [
    TypeOrmModule.forFeature([Errand]),
    FilesModule,
    NotificationsModule,
    ApprovalsModule,
    ToolsModule,
    RunsModule,
  ],
  providers: [Assignees, ErrandLedger, Errands, ReportTools],
  exports: [Assignees, Errands],
})
export class ErrandsModule {}
