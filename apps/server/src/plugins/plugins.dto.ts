import { ApiProperty } from '@nestjs/swagger';

export class PluginDto {
  @ApiProperty()
  name!: string;

  @ApiProperty()
  version!: string;

  @ApiProperty()
  description!: string;

  @ApiProperty({ example: 'manifest' })
  format!: string;

  @ApiProperty({ example: 'built-in' })
  isolation!: string;

  @ApiProperty({ enum: ['ok', 'failed'] })
  state!: 'ok' | 'failed';

  @ApiProperty({ type: String, nullable: true, description: 'Why it did not load.' })
  problem!: string | null;

  @ApiProperty({ type: [String] })
  tools!: string[];
}
