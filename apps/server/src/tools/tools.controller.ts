import { Body, Controller, Get, HttpCode, HttpStatus, Param, Post } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { ToolGate, ToolRegistry } from '#libs/tools';
import { resultOf } from './tool-outcome.view.js';
import { ToolCallBodyDto, ToolDto, ToolOutcomeDto } from './tools.dto.js';

@ApiTags('tools')
@Controller('api/tools')
export class ToolsController {
  constructor(
    private readonly registry: ToolRegistry,
    private readonly gate: ToolGate,
  ) {}

  @Get()
  @ApiOkResponse({ type: [ToolDto] })
  list(): ToolDto[] {
    return this.registry.list().map(({ name, tier, plugin, description, ownerOnly, inputSchema }) => ({
      name,
      tier,
      plugin,
      description,
      ownerOnly,
      inputSchema,
    }));
  }

  @Post(':name/call')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: ToolOutcomeDto })
  async call(@Param('name') name: string, @Body() { args = {} }: ToolCallBodyDto): Promise<ToolOutcomeDto> {
    return resultOf(await this.gate.call(name, args, { kind: 'owner' }));
  }
}
