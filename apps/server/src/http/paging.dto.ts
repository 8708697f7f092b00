import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import { IsInt, IsOptional, IsUUID, Max, Min } from 'class-validator';
import type { Page, PageRequest } from '#libs/kernel';

const MAX_PAGE_SIZE = 200;

export class LimitQuery {
  @ApiPropertyOptional({ default: 50, minimum: 1, maximum: MAX_PAGE_SIZE })
  @Type(() => Number)
  @IsInt()
  @Min(1)
  @Max(MAX_PAGE_SIZE)
  limit: number = 50;
}

/** For lists that run from the newest id to the oldest. */
export class PageQuery extends LimitQuery implements PageRequest {
  @ApiPropertyOptional({ description: 'The `next` of the page before.' })
  @IsOptional()
  @IsUUID()
  cursor?: string;
}

/** The base of a page's DTO: `class RunPageDto extends PageOf(RunDto) {}`. */
export function PageOf<T>(item: new () => T): new () => Page<T> {
  class PageDto implements Page<T> {
    @ApiProperty({ type: [item] })
    items!: T[];

    @ApiProperty({ type: String, nullable: true })
    next!: string | null;
  }
  return PageDto;
}
