import { ApiProperty } from '@nestjs/swagger';

export class PreviewLinkDto {
  @ApiProperty({ description: 'It works once, within five minutes.' })
  url!: string;
}

export class PreviewCheckDto {
  @ApiProperty({ description: 'Whether anything serves the preview.' })
  ok!: boolean;

  @ApiProperty({ type: [String], description: 'Paths in its first page that lie outside its prefix.' })
  absoluteAssets!: string[];
}
