import { ApiProperty } from '@nestjs/swagger';
import type { Alert, AlertBoard, AlertMember, SavedNotes } from '#libs/scheduler';
import { AlertOfferDto } from './offers.dto.js';

class AlertMemberDto implements AlertMember {
  @ApiProperty()
  id!: string;

  @ApiProperty({ type: String, nullable: true })
  subject!: string | null;

  @ApiProperty()
  line!: string;

  @ApiProperty({ type: String, nullable: true, description: 'The approval that one of its actions raised.' })
  actionId!: string | null;

  @ApiProperty({ type: [AlertOfferDto], description: "Those that are not among the row's." })
  actions!: AlertOfferDto[];
}

class AlertDto implements Alert {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  watcherId!: string;

  @ApiProperty()
  title!: string;

  @ApiProperty({ type: String, nullable: true })
  line!: string | null;

  @ApiProperty()
  since!: Date;

  @ApiProperty({ type: [AlertOfferDto], description: 'The primary one first.' })
  actions!: AlertOfferDto[];

  @ApiProperty({ type: [AlertMemberDto] })
  findings!: AlertMemberDto[];
}

class SavedNotesDto implements SavedNotes {
  @ApiProperty()
  count!: number;

  @ApiProperty({ type: [String], description: 'The newest few.' })
  lines!: string[];

  @ApiProperty()
  recapAt!: Date;
}

export class AlertBoardDto implements AlertBoard {
  @ApiProperty({ type: [AlertDto] })
  alerts!: AlertDto[];

  @ApiProperty({ description: 'How many older findings the rows leave out.' })
  more!: number;

  @ApiProperty({ description: 'The findings that wait for the weekly recap.' })
  notes!: SavedNotesDto;
}
