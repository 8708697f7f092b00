import { ApiProperty, ApiPropertyOptional, PartialType } from '@nestjs/swagger';
import { Allow } from 'class-validator';
import type { GroupChanges, GroupReport, GroupRequest, Member } from '#libs/work';
import { PageOf } from '../http/paging.dto.js';

const TURN_BUDGET = "Model replies that one message of the owner's pays for, among all members.";
const OPEN_UNIT_CAP = 'Open work units that one member may have handed out.';

/** `work` checks the values, by the rules that it also holds agents to. */
export class NewGroupDto implements GroupRequest {
  @ApiProperty({ maxLength: 80 })
  @Allow()
  name!: string;

  @ApiProperty({ type: [String], minItems: 2, maxItems: 12, description: 'Ids or handles.' })
  @Allow()
  members!: string[];

  @ApiPropertyOptional({ description: 'One of the members. By default the first.' })
  @Allow()
  coordinator?: string;

  @ApiPropertyOptional({ minimum: 1, maximum: 1000, description: TURN_BUDGET })
  @Allow()
  turnBudget?: number;

  @ApiPropertyOptional({ minimum: 1, maximum: 100, description: OPEN_UNIT_CAP })
  @Allow()
  openUnitCap?: number;
}

export class GroupChangesDto extends PartialType(NewGroupDto) implements GroupChanges {}

class MemberDto implements Member {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  handle!: string;

  @ApiProperty()
  name!: string;

  @ApiProperty({ description: 'It is granted `tasks.assign`.' })
  canAssign!: boolean;

  @ApiProperty({ type: String, nullable: true, description: 'Why it cannot be assigned work.' })
  obstacle!: string | null;
}

export class GroupDto implements GroupReport {
  @ApiProperty({ description: 'Also the id of its conversation.' })
  id!: string;

  @ApiProperty()
  name!: string;

  @ApiProperty({ description: 'The member that answers when the owner names nobody.' })
  coordinator!: string;

  @ApiProperty({ type: [MemberDto] })
  members!: MemberDto[];

  @ApiProperty({ description: TURN_BUDGET })
  turnBudget!: number;

  @ApiProperty({ description: OPEN_UNIT_CAP })
  openUnitCap!: number;

  @ApiProperty()
  openUnits!: number;

  @ApiProperty()
  isArchived!: boolean;

  @ApiProperty()
  createdAt!: Date;

  @ApiProperty()
  updatedAt!: Date;
}

export class GroupPageDto extends PageOf(GroupDto) {}
