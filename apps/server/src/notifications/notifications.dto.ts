import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsIn, IsOptional, IsString } from 'class-validator';
import {
  DELIVERY_STATES,
  type DeliveryState,
  INBOX_VIEWS,
  type InboxCounts,
  type InboxView,
  NOTIFICATION_STATES,
  type NotificationKind,
  type NotificationState,
  PRIORITIES,
  type Priority,
  type RecapPreview,
  type Urgency,
} from '#libs/notifications';
import { PageOf, PageQuery } from '../http/paging.dto.js';
import { MayBeAbsent } from '../http/property.decorators.js';

const TEXT_OR_NULL = { type: String, nullable: true };
const TIME_OR_NULL = { type: Date, nullable: true };

export class NotificationQuery extends PageQuery {
  @ApiPropertyOptional({ enum: INBOX_VIEWS, default: 'all' })
  @IsOptional()
  @IsIn(INBOX_VIEWS)
  view?: InboxView;
}

export class TestMessageDto {
  @ApiPropertyOptional({ description: 'Without it, every channel that is on.' })
  @MayBeAbsent()
  @IsString()
  channel?: string;
}

class NotificationLinkDto {
  @ApiProperty({ description: 'A path of the dashboard.' })
  route!: string;

  @ApiPropertyOptional()
  label?: string;
}

class OfferDto {
  @ApiProperty()
  label!: string;

  @ApiProperty({ description: 'What taking it says to the agent.' })
  prompt!: string;

  @ApiProperty()
  isTaken!: boolean;
}

class DeliveryDto {
  @ApiProperty()
  channel!: string;

  @ApiProperty({ enum: DELIVERY_STATES })
  state!: DeliveryState;

  @ApiProperty(TEXT_OR_NULL)
  note!: string | null;

  @ApiProperty()
  attempts!: number;

  @ApiProperty(TIME_OR_NULL)
  nextAttemptAt!: Date | null;
}

export class NotificationDto {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  title!: string;

  @ApiProperty({ enum: PRIORITIES })
  priority!: Priority;

  @ApiProperty({ enum: NOTIFICATION_STATES })
  state!: NotificationState;

  @ApiProperty({ ...TEXT_OR_NULL, description: 'Why it is in that state.' })
  note!: string | null;

  @ApiProperty(TIME_OR_NULL)
  heldUntil!: Date | null;

  @ApiProperty({ type: String })
  kind!: NotificationKind;

  @ApiProperty({ enum: ['now', 'today', 'digest'] })
  urgency!: Urgency;

  @ApiProperty(TEXT_OR_NULL)
  text!: string | null;

  @ApiProperty()
  isMarkdown!: boolean;

  @ApiProperty({ type: NotificationLinkDto, nullable: true })
  link!: NotificationLinkDto | null;

  @ApiProperty({ type: [OfferDto] })
  offers!: OfferDto[];

  @ApiProperty({ type: [String] })
  fileIds!: string[];

  @ApiProperty({ ...TEXT_OR_NULL, description: 'What you are asked to do.' })
  ask!: string | null;

  @ApiProperty({ description: 'How many repeats were folded into it.' })
  repeats!: number;

  @ApiProperty()
  isRead!: boolean;

  @ApiProperty()
  needsYou!: boolean;

  @ApiProperty()
  canResend!: boolean;

  @ApiProperty({ type: [DeliveryDto] })
  deliveries!: DeliveryDto[];

  @ApiProperty(TEXT_OR_NULL)
  plugin!: string | null;

  @ApiProperty(TEXT_OR_NULL)
  agentId!: string | null;

  @ApiProperty(TEXT_OR_NULL)
  conversationId!: string | null;

  @ApiProperty(TEXT_OR_NULL)
  actionId!: string | null;

  @ApiProperty()
  createdAt!: Date;
}

export class NotificationPageDto extends PageOf(NotificationDto) {}

export class InboxCountsDto implements InboxCounts {
  @ApiProperty()
  unread!: number;

  @ApiProperty()
  needsYou!: number;

  @ApiProperty({ description: 'Those that are either.' })
  total!: number;
}

export class RecapDto implements RecapPreview {
  @ApiProperty()
  count!: number;

  @ApiProperty()
  dueAt!: Date;

  @ApiProperty({ ...TEXT_OR_NULL, description: 'Null while nothing waits for it.' })
  title!: string | null;

  @ApiProperty(TEXT_OR_NULL)
  text!: string | null;
}
