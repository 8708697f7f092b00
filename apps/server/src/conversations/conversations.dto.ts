import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsArray, IsNotEmpty, IsString, IsUUID, MaxLength } from 'class-validator';
import type { MessageRole } from '#libs/runs';
import { UntrustedSourceDto } from '../approvals/approvals.dto.js';
import { PageOf, PageQuery } from '../http/paging.dto.js';
import { MayBeAbsent } from '../http/property.decorators.js';
import { RunDto, ToolCallDto } from '../runs/runs.dto.js';

export class SendMessageDto {
  @ApiProperty({
    description: "The agent's id or handle. In a group, members whom the text mentions answer instead.",
  })
  @MaxLength(64)
  @IsString()
  agentId!: string;

  @ApiProperty({ description: 'Up to 200,000 characters.' })
  @IsString()
  text!: string;

  @ApiPropertyOptional({ description: 'Without it, a new conversation starts.' })
  @MayBeAbsent()
  @IsUUID()
  conversationId?: string;

  @ApiPropertyOptional({ type: [String], description: 'Up to 8, from `POST /api/files`.' })
  @MayBeAbsent()
  @IsUUID(undefined, { each: true })
  @IsArray()
  imageIds?: string[];

  @ApiPropertyOptional({
    type: [String],
    description: 'Up to 8 of any type, from `POST /api/files/library`.',
  })
  @MayBeAbsent()
  @IsUUID(undefined, { each: true })
  @IsArray()
  fileIds?: string[];
}

export class AcceptedDto {
  @ApiProperty()
  conversationId!: string;

  @ApiProperty()
  runId!: string;
}

export class ConversationDto {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  agentId!: string;

  @ApiProperty()
  title!: string;

  @ApiProperty({
    description: 'Then `/api/groups` has it under the same id, and `agentId` is its coordinator.',
  })
  isGroup!: boolean;

  @ApiProperty({ type: String, nullable: true, description: 'The conversation from which it was delegated.' })
  parentId!: string | null;

  @ApiProperty({ type: [UntrustedSourceDto] })
  untrusted!: UntrustedSourceDto[];

  @ApiProperty({ format: 'date-time' })
  createdAt!: string;

  @ApiProperty({ format: 'date-time', description: 'When the owner last wrote.' })
  updatedAt!: string;
}

export class ConversationDetailDto extends ConversationDto {
  @ApiProperty({
    type: [RunDto],
    description:
      'Runs that have not ended, oldest first. A message joins the transcript when its run starts.',
  })
  openRuns!: RunDto[];

  @ApiProperty({ type: [RunDto], description: 'Those of `openRuns` whose message is still waiting in line.' })
  waitingInLine!: RunDto[];
}

export class ConversationPageDto extends PageOf(ConversationDto) {}

export class ConversationsQuery extends PageQuery {
  @ApiPropertyOptional()
  @MayBeAbsent()
  @MaxLength(64)
  @IsString()
  agentId?: string;
}

export class RenameConversationDto {
  @ApiProperty({ maxLength: 200 })
  @MaxLength(200)
  @IsNotEmpty()
  @IsString()
  title!: string;
}

export class MessageDto {
  @ApiProperty()
  id!: string;

  @ApiProperty({ type: String, nullable: true })
  runId!: string | null;

  @ApiProperty({
    enum: ['user', 'assistant', 'notice', 'problem', 'post'],
    description:
      'A `notice` is from Steward to the agent. A `problem` tells the owner why a run ended early. A `post` tells a group of a work unit.',
  })
  role!: MessageRole;

  @ApiProperty({ type: String, nullable: true, description: 'Who speaks, or whom a notice is for.' })
  agentId!: string | null;

  @ApiProperty()
  text!: string;

  @ApiProperty({ type: [String] })
  imageIds!: string[];

  @ApiProperty({ type: [ToolCallDto] })
  toolCalls!: ToolCallDto[];

  @ApiProperty({
    type: String,
    nullable: true,
    description: 'Set where the conversation rolled over: the note that stands for everything before.',
  })
  carryOver!: string | null;

  @ApiProperty({ format: 'date-time' })
  createdAt!: string;
}

export class MessagePageDto extends PageOf(MessageDto) {}

export class SearchQuery extends PageQuery {
  @ApiProperty({ maxLength: 500 })
  @MaxLength(500)
  @IsString()
  q!: string;
}

export class SearchHitDto {
  @ApiProperty()
  messageId!: string;

  @ApiProperty()
  conversationId!: string;

  @ApiProperty()
  agentId!: string;

  @ApiProperty()
  title!: string;

  @ApiProperty()
  excerpt!: string;

  @ApiProperty({ format: 'date-time' })
  createdAt!: string;
}

export class SearchPageDto extends PageOf(SearchHitDto) {}

export class StoppedDto {
  @ApiProperty({ type: [String] })
  runIds!: string[];
}
