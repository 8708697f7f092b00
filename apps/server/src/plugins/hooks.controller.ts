import { Body, Controller, Get, HttpCode, HttpStatus, Param, Patch, Post, Put } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { HookSettings } from '#libs/hook-settings';
import { CallableTiers, Catalog, ManifestEditor, Reloader } from '#libs/plugin-lifecycle';
import {
  CallableTierDto,
  ChangeHookSettingsDto,
  EditManifestDto,
  HookSettingDto,
  ManifestOutcomeDto,
  PluginManifestDto,
  PluginReloadDto,
  ReloadPluginsDto,
} from './hooks.dto.js';
import { PluginDetailDto } from './plugins.dto.js';

@ApiTags('plugins')
@Controller('api/plugins')
export class HookPluginsController {
  constructor(
    private readonly catalog: Catalog,
    private readonly settings: HookSettings,
    private readonly editor: ManifestEditor,
    private readonly tiers: CallableTiers,
    private readonly reloader: Reloader,
  ) {}

  @Post('reload')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: [PluginReloadDto] })
  reload(@Body() { keepTrust = false }: ReloadPluginsDto): Promise<PluginReloadDto[]> {
    return this.reloader.reload(keepTrust);
  }

  @Get(':name/settings')
  @ApiOkResponse({ type: [HookSettingDto] })
  readSettings(@Param('name') name: string): Promise<HookSettingDto[]> {
    return this.settings.view(this.catalog.hookPlugin(name));
  }

  @Patch(':name/settings')
  @ApiOkResponse({ type: [HookSettingDto] })
  async changeSettings(
    @Param('name') name: string,
    @Body() { values }: ChangeHookSettingsDto,
  ): Promise<HookSettingDto[]> {
    await this.settings.change(this.catalog.hookPlugin(name), values);
    return this.readSettings(name);
  }

  @Get(':name/manifest')
  @ApiOkResponse({ type: PluginManifestDto })
  readManifest(@Param('name') name: string): Promise<PluginManifestDto> {
    return this.editor.read(name);
  }

  @Put(':name/manifest')
  @ApiOkResponse({ type: ManifestOutcomeDto })
  editManifest(@Param('name') name: string, @Body() edit: EditManifestDto): Promise<ManifestOutcomeDto> {
    return this.editor.save(name, edit);
  }

  @Put(':name/callables/:id/tier')
  @ApiOkResponse({ type: PluginDetailDto })
  async setTier(
    @Param('name') name: string,
    @Param('id') id: string,
    @Body() { tier }: CallableTierDto,
  ): Promise<PluginDetailDto> {
    await this.tiers.set(name, id, tier);
    return this.catalog.detail(name);
  }
}
