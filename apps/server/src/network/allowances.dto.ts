import { ApiProperty } from '@nestjs/swagger';
import { IsString } from 'class-validator';
import type { Allowance } from '#libs/egress';

export class AllowDto {
  @ApiProperty({ description: 'A host and a port.', example: '192.168.1.20:8123' })
  @IsString()
  address!: string;
}

export class AllowanceDto implements Allowance {
  @ApiProperty()
  plugin!: string;

  @ApiProperty()
  address!: string;

  @ApiProperty()
  createdAt!: Date;
}
