import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import type { ProposalDrift } from '#libs/platform';
import { HOOK_PERMISSIONS } from '#libs/plugin-guest';
import type { Requirement } from '#libs/plugin-host';
import type { Area, Confinement, Summary } from '#libs/plugin-lifecycle';
import { PLUGIN_USES, type PluginAuthor, type Tier } from '#libs/plugin-sdk';

export const PLUGIN_FORMATS = ['manifest', 'layout', 'hooks'];
export const ISOLATION_LEVELS = ['built-in', 'sandboxed', 'restricted', 'trusted'];

export class PluginAuthorDto implements PluginAuthor {
  @ApiProperty()
  name!: string;

  @ApiPropertyOptional()
  url?: string;
}

export class ConfinementDto implements Confinement {
  @ApiProperty({ enum: ISOLATION_LEVELS })
  level!: Confinement['level'];

  @ApiProperty()
  sentence!: string;
}

export class AreaDto implements Area {
  @ApiProperty({ enum: [...PLUGIN_USES, ...HOOK_PERMISSIONS] })
  use!: Area['use'];

  @ApiProperty()
  words!: string;

  @ApiProperty({ enum: ['added', 'dropped'], nullable: true, description: 'Against the installed version.' })
  change!: Area['change'];
}

export class RequirementDto implements Requirement {
  @ApiProperty()
  name!: string;

  @ApiProperty()
  range!: string;

  @ApiProperty()
  isOptional!: boolean;

  @ApiProperty({ enum: ['ready', 'missing', 'disabled', 'out-of-range', 'not-loaded', 'needs-setup'] })
  state!: Requirement['state'];

  @ApiProperty({ type: String, nullable: true })
  version!: string | null;

  @ApiProperty()
  note!: string;
}

class PluginToolDto {
  @ApiProperty()
  name!: string;

  @ApiProperty({ enum: ['auto', 'gated', 'session', 'draft'] })
  tier!: Tier;

  @ApiProperty()
  ownerOnly!: boolean;

  @ApiProperty()
  description!: string;
}

class PluginTimerDto {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  description!: string;

  @ApiProperty({ example: 'every 6 hours' })
  period!: string;
}

class PluginMissionDto {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  name!: string;

  @ApiProperty()
  cron!: string;
}

class PluginSkillDto {
  @ApiProperty({ example: 'lists::keeping-lists' })
  name!: string;

  @ApiProperty()
  description!: string;
}

class PluginMetricDto {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  description!: string;
}

export class PluginHostDto {
  @ApiProperty()
  host!: string;

  @ApiProperty()
  why!: string;
}

class PluginOfferDto implements ProposalDrift {
  @ApiProperty({ enum: ['agent', 'skill'] })
  kind!: ProposalDrift['kind'];

  @ApiProperty()
  id!: string;

  @ApiProperty()
  description!: string;

  @ApiProperty({ type: [String], description: 'The grant that an agent asks for.' })
  tools!: string[];

  @ApiProperty({ enum: ['not-accepted', 'taken', 'unchanged', 'edited', 'superseded'] })
  state!: ProposalDrift['state'];

  @ApiProperty()
  note!: string;
}

export class PluginSummaryDto implements Summary {
  @ApiProperty({ type: [PluginToolDto], description: 'Those of the tier `auto` come first.' })
  tools!: PluginToolDto[];

  @ApiProperty({ type: String, nullable: true })
  schema!: string | null;

  @ApiProperty({ type: [String], description: 'The kinds of record that a layout plugin keeps.' })
  collections!: string[];

  @ApiProperty({ type: [String], description: 'What can be set for each agent.' })
  settings!: string[];

  @ApiProperty({ type: [PluginSkillDto], description: 'Those that a layout plugin brings.' })
  skills!: PluginSkillDto[];

  @ApiProperty({ type: [PluginTimerDto] })
  timers!: PluginTimerDto[];

  @ApiProperty({ type: [PluginMissionDto], description: 'None is scheduled until the owner adds it.' })
  missions!: PluginMissionDto[];

  @ApiProperty({ type: [PluginMetricDto] })
  metrics!: PluginMetricDto[];

  @ApiProperty({ type: [String], description: 'What it puts in the dashboard.' })
  screens!: string[];

  @ApiProperty({ type: [PluginHostDto] })
  hosts!: PluginHostDto[];

  @ApiProperty()
  hostsNote!: string;

  @ApiProperty({ type: [String], description: 'What the manifest asks for that will not happen.' })
  notes!: string[];

  @ApiProperty({ type: [PluginOfferDto] })
  proposals!: PluginOfferDto[];
}
