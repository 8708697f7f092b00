import { Body, Controller, Get, HttpCode, HttpStatus, Param, Post } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { Catalog, Installer, Serving, Uninstaller } from '#libs/plugin-lifecycle';
import { PluginDetailDto, PluginDto } from './plugins.dto.js';
import { InstallCardDto, StageUpdateDto } from './stages.dto.js';
import { UninstallDto, UninstallPlanDto } from './uninstall.dto.js';

@ApiTags('plugins')
@Controller('api/plugins')
export class PluginsController {
  constructor(
    private readonly catalog: Catalog,
    private readonly installer: Installer,
    private readonly serving: Serving,
    private readonly uninstaller: Uninstaller,
  ) {}

  @Get()
  @ApiOkResponse({ type: [PluginDto] })
  list(): Promise<PluginDto[]> {
    return this.catalog.list();
  }

  @Get(':name')
  @ApiOkResponse({ type: PluginDetailDto })
  show(@Param('name') name: string): Promise<PluginDetailDto> {
    return this.catalog.detail(name);
  }

  @Post(':name/enable')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: PluginDetailDto })
  async enable(@Param('name') name: string): Promise<PluginDetailDto> {
    await this.serving.enable(name);
    return this.catalog.detail(name);
  }

  @Post(':name/disable')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: PluginDetailDto })
  async disable(@Param('name') name: string): Promise<PluginDetailDto> {
    await this.serving.disable(name);
    return this.catalog.detail(name);
  }

  @Post(':name/update')
  @ApiCreatedResponse({ type: InstallCardDto })
  update(@Param('name') name: string, @Body() { version }: StageUpdateDto): Promise<InstallCardDto> {
    return this.installer.stageUpdate(name, version);
  }

  @Get(':name/uninstall')
  @ApiOkResponse({ type: UninstallPlanDto })
  plan(@Param('name') name: string): Promise<UninstallPlanDto> {
    return this.uninstaller.plan(name);
  }

  @Post(':name/uninstall')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: UninstallPlanDto })
  uninstall(@Param('name') name: string, @Body() options: UninstallDto): Promise<UninstallPlanDto> {
    return this.uninstaller.uninstall(name, options);
  }
}
