import { ApiProperty } from '@nestjs/swagger';
import { IsString, MaxLength } from 'class-validator';
import type { CatalogueView, Installable } from '#libs/plugin-lifecycle';

export class InstallableDto implements Installable {
  @ApiProperty()
  name!: string;

  @ApiProperty()
  packageName!: string;

  @ApiProperty({ type: String, nullable: true })
  version!: string | null;

  @ApiProperty()
  description!: string;

  @ApiProperty({ type: String, nullable: true })
  author!: string | null;

  @ApiProperty({ description: 'What to send to `POST /api/plugin-stages`.' })
  spec!: string;

  @ApiProperty({
    enum: ['new', 'installed', 'update', 'taken'],
    description: '`taken`: another package has its name.',
  })
  standing!: Installable['standing'];
}

export class CatalogueDto implements CatalogueView {
  @ApiProperty({ type: String, nullable: true })
  url!: string | null;

  @ApiProperty({ type: String, nullable: true, description: 'Why it could not be read.' })
  problem!: string | null;

  @ApiProperty({ type: [InstallableDto], description: 'At most 500.' })
  plugins!: InstallableDto[];
}

export class SetCatalogueDto {
  @ApiProperty()
  @IsString()
  @MaxLength(2_000)
  url!: string;
}
