import { Body, Controller, Get, Param, Patch, Put } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { GUIDANCE, type ModeChoices, MODES, ModeSettings } from '#libs/hooks';
import { ModeAdditionDto, ModeHooksDto, ModeParams, ModesDto } from './modes.dto.js';

@ApiTags('modes')
@Controller('api/modes')
export class ModesController {
  constructor(private readonly settings: ModeSettings) {}

  @Get()
  @ApiOkResponse({ type: ModesDto })
  async list(): Promise<ModesDto> {
    return viewOf(await this.settings.reload());
  }

  @Patch()
  @ApiOkResponse({ type: ModesDto })
  async switchHooks(@Body() { hooksEnabled }: ModeHooksDto): Promise<ModesDto> {
    return viewOf(await this.settings.switchHooks(hooksEnabled));
  }

  @Put(':mode')
  @ApiOkResponse({ type: ModesDto })
  async setAddition(@Param() { mode }: ModeParams, @Body() { addition }: ModeAdditionDto): Promise<ModesDto> {
    return viewOf(await this.settings.setAddition(mode, addition));
  }
}

function viewOf({ hooksEnabled, additions }: ModeChoices): ModesDto {
  return {
    hooksEnabled,
    modes: MODES.map((mode) => ({ mode, guidance: GUIDANCE[mode], addition: additions[mode] ?? '' })),
  };
}
