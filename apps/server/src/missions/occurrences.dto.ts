import { ApiProperty } from '@nestjs/swagger';
import { OCCURRENCE_STATES, type OccurrenceReport } from '#libs/scheduler';
import { PageOf } from '../http/paging.dto.js';

export class OccurrenceDto implements OccurrenceReport {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  missionId!: string;

  @ApiProperty()
  dueAt!: Date;

  @ApiProperty()
  isManual!: boolean;

  @ApiProperty({ enum: OCCURRENCE_STATES })
  state!: OccurrenceReport['state'];

  @ApiProperty({ type: Date, nullable: true })
  startedAt!: Date | null;

  @ApiProperty({ type: String, nullable: true, description: 'Why it was skipped, failed or kept silent.' })
  note!: string | null;

  @ApiProperty({ type: String, nullable: true, description: "`silent`, or its notification's state." })
  delivery!: OccurrenceReport['delivery'];

  @ApiProperty({ type: String, nullable: true })
  notificationId!: string | null;

  @ApiProperty({ type: String, nullable: true })
  conversationId!: string | null;

  @ApiProperty({ type: String, nullable: true })
  runId!: string | null;
}

export class OccurrencePageDto extends PageOf(OccurrenceDto) {}
