import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import type { AlertOffer, AlertTarget } from '#libs/scheduler';

type Field = NonNullable<AlertTarget['field']>;

class AlertFieldDto implements Field {
  @ApiProperty()
  name!: string;

  @ApiProperty()
  label!: string;

  @ApiProperty({ enum: ['number', 'text', 'date'] })
  type!: Field['type'];

  @ApiPropertyOptional({ oneOf: [{ type: 'string' }, { type: 'number' }], nullable: true })
  value?: Field['value'];

  @ApiPropertyOptional({ type: String, nullable: true })
  hint?: Field['hint'];
}

class AlertTargetDto implements AlertTarget {
  @ApiProperty()
  findingId!: string;

  @ApiProperty({ description: "Of the action, among the finding's." })
  index!: number;

  @ApiProperty({ description: 'Changes when the action does.' })
  revision!: string;

  @ApiProperty()
  subject!: string;

  @ApiProperty({ type: AlertFieldDto, nullable: true })
  field!: AlertFieldDto | null;
}

export class AlertOfferDto implements AlertOffer {
  @ApiProperty({ enum: ['open', 'run', 'fill', 'ask', 'dismiss'] })
  kind!: AlertOffer['kind'];

  @ApiProperty()
  label!: string;

  @ApiProperty({ type: String, nullable: true, description: 'Heads the form of a fill.' })
  title!: string | null;

  @ApiProperty({ type: String, nullable: true, description: 'Where in the dashboard an open leads.' })
  route!: string | null;

  @ApiProperty({ type: String, nullable: true, description: 'To be asked before a run.' })
  confirm!: string | null;

  @ApiProperty()
  isDanger!: boolean;

  @ApiProperty({ type: [AlertTargetDto] })
  targets!: AlertTargetDto[];
}
