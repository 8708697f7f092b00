import { ApiProperty } from '@nestjs/swagger';

export class FileDto {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  mime!: string;

  @ApiProperty()
  sizeBytes!: number;
}
