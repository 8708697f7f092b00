import { ApiProperty } from '@nestjs/swagger';
import { ArrayMaxSize, IsArray, IsString } from 'class-validator';
import type { DelegationReport } from '#libs/work';

export class AllowDelegatesDto {
  @ApiProperty({ type: [String], maxItems: 200, description: 'Ids or handles. They replace the list.' })
  @IsString({ each: true })
  @ArrayMaxSize(200)
  @IsArray()
  agents!: string[];
}

class ColleagueDto {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  name!: string;

  @ApiProperty()
  description!: string;

  @ApiProperty({ description: 'By the list, or by a role where there is none.' })
  isAllowed!: boolean;

  @ApiProperty({ type: String, nullable: true, description: 'Why it takes no work from any agent.' })
  obstacle!: string | null;
}

export class DelegationDto implements DelegationReport {
  @ApiProperty({ description: "The agent's grant holds `agent.delegate`." })
  isGranted!: boolean;

  @ApiProperty({ type: [String], nullable: true, description: 'Its `delegates.json`, if it has one.' })
  listed!: string[] | null;

  @ApiProperty({ type: String, nullable: true, description: 'Why that file cannot be read.' })
  problem!: string | null;

  @ApiProperty({ type: [ColleagueDto], description: 'Every other agent.' })
  colleagues!: ColleagueDto[];
}
