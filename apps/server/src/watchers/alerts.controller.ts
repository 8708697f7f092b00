import { Controller, Get } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { Findings } from '#libs/scheduler';
import { AlertBoardDto } from './alerts.dto.js';

@ApiTags('watchers')
@Controller('api/alerts')
export class AlertsController {
  constructor(private readonly findings: Findings) {}

  @Get()
  @ApiOkResponse({ type: AlertBoardDto })
  board(): Promise<AlertBoardDto> {
    return this.findings.board();
  }
}
