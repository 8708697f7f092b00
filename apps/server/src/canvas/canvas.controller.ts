import { Controller, Get, Param } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { ConversationsService } from '#libs/runs';
import { Canvas } from '#libs/screens';
import { idOf } from '../http/id.pipe.js';
import { CanvasDto, DrawingDto, ViewDto, WorkspaceDto } from './canvas.dto.js';

@ApiTags('canvas')
@Controller('api')
export class CanvasController {
  constructor(
    private readonly canvas: Canvas,
    private readonly conversations: ConversationsService,
  ) {}

  @Get('chat/views')
  @ApiOkResponse({ type: [ViewDto] })
  views(): ViewDto[] {
    return this.canvas.views();
  }

  @Get('chat/workspaces')
  @ApiOkResponse({
    type: [WorkspaceDto],
    description: "The queries with which plugins read agents' folders.",
  })
  workspaces(): WorkspaceDto[] {
    return this.canvas.workspaces();
  }

  @Get('conversations/:id/canvas')
  @ApiOkResponse({ type: CanvasDto })
  async tabs(@Param('id', idOf('conversation')) id: string): Promise<CanvasDto> {
    await this.conversations.get(id);
    return this.canvas.tabs(id);
  }

  @Get('conversations/:id/canvas/:callId')
  @ApiOkResponse({ type: DrawingDto })
  drawing(
    @Param('id', idOf('conversation')) id: string,
    @Param('callId', idOf('tool call')) callId: string,
  ): Promise<DrawingDto> {
    return this.canvas.drawing(id, callId);
  }
}
