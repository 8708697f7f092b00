import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { DatabaseModule } from '#libs/database';
import { JobsModule } from '#libs/jobs';
import { NotificationsModule } from '#libs/notifications';
import { OwnerModule } from '#libs/owner';
import { ToolsModule } from '#libs/tools';
import { ErrandsModule } from '../errands/index.js';
import { Gauge } from './gauge.service.js';
import { GoalCheck } from './goal-check.entity.js';
import { GoalChecks } from './goal-checks.service.js';
import { GoalCorrections } from './goal-corrections.service.js';
import { GoalLedger } from './goal-ledger.service.js';
import { GoalNews } from './goal-news.service.js';
import { GoalPlanner } from './goal-planner.service.js';
import { GoalReports } from './goal-reports.service.js';
import { GoalTools } from './goal-tools.service.js';
import { Goal } from './goal.entity.js';
import { Goals } from './goals.service.js';
import { Metrics } from './metrics.service.js';

const SERVICES = [Metrics, Goals, GoalChecks, GoalCorrections, GoalReports];

@Module({
  imports: [
    TypeOrmModule.forFeature([Goal, GoalCheck]),
    DatabaseModule,
    ErrandsModule,
    JobsModule,
    NotificationsModule,
    OwnerModule,
    ToolsModule,
  ],
  providers: [...SERVICES, Gauge, GoalLedger, GoalNews, GoalPlanner, GoalTools],
  exports: SERVICES,
})
export class GoalsModule {}
