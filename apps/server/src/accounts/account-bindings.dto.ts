import { ApiProperty } from '@nestjs/swagger';

export class AccountBindingDto {
  @ApiProperty()
  account!: string;

  @ApiProperty()
  plugin!: string;

  @ApiProperty()
  createdAt!: Date;
}
