import { Body, Controller, Delete, Get, HttpCode, HttpStatus, Param, Post } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { Catalog, Installer } from '#libs/plugin-lifecycle';
import { ApproveStageDto, InstallCardDto, InstallOutcomeDto, StageDto } from './stages.dto.js';

@ApiTags('plugins')
@Controller('api/plugin-stages')
export class StagesController {
  constructor(
    private readonly catalog: Catalog,
    private readonly installer: Installer,
  ) {}

  @Get()
  @ApiOkResponse({ type: [InstallCardDto] })
  list(): Promise<InstallCardDto[]> {
    return this.catalog.waiting();
  }

  @Post()
  @ApiCreatedResponse({ type: InstallCardDto })
  stage(@Body() { spec, cwd }: StageDto): Promise<InstallCardDto> {
    return this.installer.stage(spec, cwd);
  }

  @Post(':id/open')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: InstallCardDto })
  open(@Param('id') id: string): Promise<InstallCardDto> {
    return this.installer.open(id);
  }

  @Post(':id/approve')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: InstallOutcomeDto })
  approve(@Param('id') id: string, @Body() approval: ApproveStageDto): Promise<InstallOutcomeDto> {
    return this.installer.approve(id, approval);
  }

  @Delete(':id')
  @HttpCode(HttpStatus.NO_CONTENT)
  reject(@Param('id') id: string): Promise<void> {
    return this.installer.reject(id);
  }
}
