import { Body, Controller, Get, Param, Put } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { SettingsEditor, SettingsViews } from '#libs/tool-settings';
import { SetToolSettingsDto, ToolSettingsDto } from './tool-settings.dto.js';

@ApiTags('agents')
@Controller('api')
export class ToolSettingsController {
  constructor(
    private readonly views: SettingsViews,
    private readonly editor: SettingsEditor,
  ) {}

  @Get('tool-settings')
  @ApiOkResponse({ type: [ToolSettingsDto] })
  defaults(): Promise<ToolSettingsDto[]> {
    return this.views.forAll();
  }

  @Put('tool-settings/:plugin')
  @ApiOkResponse({ type: [ToolSettingsDto] })
  async setDefaults(
    @Param('plugin') plugin: string,
    @Body() { values }: SetToolSettingsDto,
  ): Promise<ToolSettingsDto[]> {
    await this.editor.setForAll(plugin, values);
    return this.views.forAll();
  }

  @Get('agents/:id/tool-settings')
  @ApiOkResponse({ type: [ToolSettingsDto] })
  ofAgent(@Param('id') id: string): Promise<ToolSettingsDto[]> {
    return this.views.forAgent(id);
  }

  @Put('agents/:id/tool-settings/:plugin')
  @ApiOkResponse({ type: [ToolSettingsDto] })
  async setForAgent(
    @Param('id') id: string,
    @Param('plugin') plugin: string,
    @Body() { values }: SetToolSettingsDto,
  ): Promise<ToolSettingsDto[]> {
    await this.editor.setForAgent(id, plugin, values);
    return this.views.forAgent(id);
  }
}
