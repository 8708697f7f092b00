import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AgentsModule } from '#libs/agents';
import { DatabaseModule } from '#libs/database';
import { RunsModule } from '#libs/runs';
import { ToolsModule } from '#libs/tools';
import { Colleagues } from './delegation/colleagues.service.js';
import { DelegateLists } from './delegation/delegate-lists.service.js';
import { DelegateTool } from './delegation/delegate-tool.service.js';
import { Floor } from './groups/floor.service.js';
import { GroupBriefing } from './groups/group-briefing.service.js';
import { GroupReports } from './groups/group-reports.service.js';
import { GroupTalk } from './groups/group-talk.service.js';
import { GroupTools } from './groups/group-tools.service.js';
import { Groups } from './groups/groups.service.js';
import { HandOffs } from './hand-offs.service.js';
import { TurnFacts } from './turn-facts.service.js';
import { Assigning } from './units/assigning.service.js';
import { Board } from './units/board.service.js';
import { Settling } from './units/settling.service.js';
import { TaskTools } from './units/task-tools.service.js';
import { Units } from './units/units.service.js';
import { WorkUnit } from './units/work-unit.entity.js';

const PUBLIC = [Colleagues, Groups, GroupReports, GroupTalk, Board, HandOffs, TurnFacts];
const INTERNAL = [
  DelegateLists,
  DelegateTool,
  Floor,
  GroupBriefing,
  GroupTools,
  Units,
  Assigning,
  Settling,
  TaskTools,
];

/** Agents that hand each other work: by delegating, by talking in a group, and in work units. */
@Module({
  imports: [TypeOrmModule.forFeature([WorkUnit]), DatabaseModule, AgentsModule, ToolsModule, RunsModule],
  providers: [...PUBLIC, ...INTERNAL],
  exports: PUBLIC,
})
export class WorkModule {}
