import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Allow, IsIn } from 'class-validator';
import {
  REMINDER_STATES,
  type ReminderFilter,
  type ReminderReport,
  type ReminderRequest,
} from '#libs/scheduler';
import { PageOf, PageQuery } from '../http/paging.dto.js';

const WHEN = ['pending', 'past'];

export class ReminderQuery extends PageQuery implements ReminderFilter {
  @ApiPropertyOptional({ enum: WHEN, default: 'pending' })
  @IsIn(WHEN)
  when: ReminderFilter['when'] = 'pending';
}

/** The scheduler checks the values, by the rules that it also holds agents to. */
export class NewReminderDto implements ReminderRequest {
  @ApiProperty({ maxLength: 1_000 })
  @Allow()
  text!: string;

  @ApiPropertyOptional({ description: "An ISO time. Without an offset, it is on the owner's clock." })
  @Allow()
  at?: string;

  @ApiPropertyOptional({ description: 'In place of at.' })
  @Allow()
  inMinutes?: number;
}

export class ReminderDto implements Omit<ReminderReport, 'context' | 'untrusted' | 'isAskedFor'> {
  @ApiProperty()
  id!: string;

  @ApiProperty({ enum: REMINDER_STATES })
  state!: ReminderReport['state'];

  @ApiProperty()
  text!: string;

  @ApiProperty()
  dueAt!: Date;

  @ApiProperty({ description: "dueAt on the owner's clock." })
  dueLocal!: string;

  @ApiProperty({ type: String, nullable: true })
  agentId!: string | null;

  @ApiProperty({ type: String, nullable: true })
  conversationId!: string | null;

  @ApiProperty({ type: String, nullable: true })
  notificationId!: string | null;

  @ApiProperty({ type: String, nullable: true, description: "Its notification's state." })
  delivery!: ReminderReport['delivery'];

  @ApiProperty()
  createdAt!: Date;
}

export class ReminderPageDto extends PageOf(ReminderDto) {}
