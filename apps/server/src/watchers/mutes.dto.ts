import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsBoolean, IsUUID } from 'class-validator';
import { PageOf } from '../http/paging.dto.js';
import { MayBeAbsent } from '../http/property.decorators.js';

export class NewMuteDto {
  @ApiProperty()
  @IsUUID()
  findingId!: string;

  @ApiPropertyOptional({
    description: 'For every subject. A finding without a subject always mutes its whole kind.',
  })
  @MayBeAbsent()
  @IsBoolean()
  isWholeKind?: boolean;
}

export class MuteDto {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  watcherId!: string;

  @ApiProperty({ type: String, nullable: true })
  kind!: string | null;

  @ApiProperty({ type: String, nullable: true, description: 'Null for the whole kind.' })
  subjectId!: string | null;

  @ApiProperty()
  label!: string;

  @ApiProperty()
  createdAt!: Date;
}

export class MutePageDto extends PageOf(MuteDto) {}
