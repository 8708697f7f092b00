import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import type { WorkspaceFiles } from '#libs/plugin-sdk';
import { type CanvasTab, CLAIMS, type Drawing } from '#libs/screens';
import { ANY_JSON } from '../http/property.decorators.js';

class DrawnToolDto {
  @ApiProperty()
  tool!: string;

  @ApiProperty()
  renderer!: string;

  @ApiProperty({ ...ANY_JSON, description: "From the renderer's parts to paths in the result." })
  map!: object;
}

export class ViewDto extends DrawnToolDto {
  @ApiProperty()
  plugin!: string;

  @ApiPropertyOptional()
  title?: string;
}

export class DrawingDto extends DrawnToolDto implements Drawing {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  title!: string;

  @ApiProperty({ type: String, nullable: true, description: 'Whose view it is.' })
  plugin!: string | null;

  @ApiProperty({ type: String, nullable: true, description: "The first text among the call's arguments." })
  subject!: string | null;

  @ApiProperty({ ...ANY_JSON, description: 'The whole result, without `forAgent`.' })
  data!: unknown;

  @ApiProperty({ type: String, nullable: true })
  actionId!: string | null;

  @ApiProperty({ type: Date, nullable: true })
  finishedAt!: Date | null;
}

class CanvasTabDto implements CanvasTab {
  @ApiProperty({ description: "The tool call's." })
  id!: string;

  @ApiProperty()
  title!: string;

  @ApiProperty()
  renderer!: string;

  @ApiProperty({ enum: CLAIMS, description: "Shown by the agent, drawn by its tool's view, or neither." })
  claim!: CanvasTab['claim'];
}

export class CanvasDto {
  @ApiProperty({ type: [CanvasTabDto], description: 'Oldest first.' })
  tabs!: CanvasTabDto[];

  @ApiProperty({ type: String, nullable: true })
  frontId!: string | null;
}

export class WorkspaceDto implements WorkspaceFiles {
  @ApiProperty()
  plugin!: string;

  @ApiProperty()
  workspace!: string;

  @ApiProperty()
  list!: string;

  @ApiProperty()
  stat!: string;

  @ApiProperty()
  read!: string;

  @ApiProperty()
  archive!: string;
}
