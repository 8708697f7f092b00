import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsIn, IsOptional, IsString } from 'class-validator';
import { REFLECTION_TARGETS, type ReflectionTarget } from '#libs/plugin-guest';
import { type Fact, FACT_STATES } from '#libs/reflection';
import { PageOf, PageQuery } from '../http/paging.dto.js';
import { MayBeAbsent } from '../http/property.decorators.js';
import { MemorySourceDto } from '../memory/memory.dto.js';

export class FactQuery extends PageQuery {
  @ApiPropertyOptional({ enum: FACT_STATES })
  @IsOptional()
  @IsIn(FACT_STATES)
  state?: Fact['state'];
}

export class KeepFactDto {
  @ApiPropertyOptional({ description: 'In place of the proposed text. Giving it also clears `untrusted`.' })
  @MayBeAbsent()
  @IsString()
  text?: string;
}

export class ProposedFactDto implements Fact {
  @ApiProperty()
  id!: string;

  @ApiProperty({ enum: REFLECTION_TARGETS })
  target!: ReflectionTarget;

  @ApiProperty({ enum: FACT_STATES })
  state!: Fact['state'];

  @ApiProperty()
  text!: string;

  @ApiProperty()
  category!: string;

  @ApiProperty({ type: String, nullable: true })
  conversationId!: string | null;

  @ApiProperty({
    type: [MemorySourceDto],
    description: "Whose text, other than the owner's, the model had in view.",
  })
  untrusted!: MemorySourceDto[];

  @ApiProperty({ type: String, nullable: true, description: 'The note that it became.' })
  memoryId!: string | null;

  @ApiProperty()
  createdAt!: Date;
}

export class ProposedFactPageDto extends PageOf(ProposedFactDto) {}
