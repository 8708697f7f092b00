import { ApiProperty } from '@nestjs/swagger';
import { PageOf } from '../http/paging.dto.js';

export class PermissionDto {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  tool!: string;

  @ApiProperty({ description: "It answers only for this version of the tool's plugin." })
  version!: string;

  @ApiProperty()
  agentId!: string;

  @ApiProperty({ type: String, nullable: true, description: 'Null when it holds in every conversation.' })
  conversationId!: string | null;

  @ApiProperty({ format: 'date-time' })
  createdAt!: string;
}

export class PermissionPageDto extends PageOf(PermissionDto) {}
