import { ApiProperty } from '@nestjs/swagger';
import { IsBoolean, IsIn, IsString, MaxLength } from 'class-validator';
import { MAX_ADDITION_LENGTH, type Mode, MODES } from '#libs/hooks';

export class ModeParams {
  @ApiProperty({ enum: MODES })
  @IsIn(MODES)
  mode!: Mode;
}

export class ModeAdditionDto {
  @ApiProperty({ description: "The owner's own words for a turn in this mode. Empty for none." })
  @IsString()
  @MaxLength(MAX_ADDITION_LENGTH)
  addition!: string;
}

export class ModeHooksDto {
  @ApiProperty({ description: 'Whether post_inbound_signals hooks run.' })
  @IsBoolean()
  hooksEnabled!: boolean;
}

class ModeDto extends ModeAdditionDto {
  @ApiProperty({ enum: MODES })
  mode!: Mode;

  @ApiProperty({ type: String, nullable: true, description: 'What Steward itself tells the model.' })
  guidance!: string | null;
}

export class ModesDto extends ModeHooksDto {
  @ApiProperty({ type: [ModeDto] })
  modes!: ModeDto[];
}
