import { ApiProperty } from '@nestjs/swagger';
import { HOOK_TYPES, type HookType, PRIORITIES } from '#libs/plugin-guest';
import type { HookOverview } from '#libs/plugin-lifecycle';

class DeclaredHookDto {
  @ApiProperty({ description: "`<plugin>.<id>` is a callable's tool, and a cron hook's watcher." })
  id!: string;

  @ApiProperty({ enum: HOOK_TYPES })
  type!: HookType;

  @ApiProperty()
  entry!: string;

  @ApiProperty()
  timeoutSeconds!: number;

  @ApiProperty({ description: 'When it runs, and what it can do then.' })
  words!: string;

  @ApiProperty({ description: "In its author's words." })
  description!: string;

  @ApiProperty({ description: 'Whether it is a callable that the owner may lower to `auto`.' })
  canBeLowered!: boolean;
}

export class HookOverviewDto implements HookOverview {
  @ApiProperty({ type: [DeclaredHookDto] })
  hooks!: DeclaredHookDto[];

  @ApiProperty({ type: [String], description: 'What it can read with no permission.' })
  reads!: string[];

  @ApiProperty({
    enum: PRIORITIES,
    nullable: true,
    description: 'Null when it may send no notification.',
  })
  maxPriority!: HookOverview['maxPriority'];

  @ApiProperty({ type: [String], description: 'The labels of its settings.' })
  settings!: string[];
}
