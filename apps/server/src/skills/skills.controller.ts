import { Body, Controller, Delete, Get, HttpCode, HttpStatus, Param, Post, Put, Query } from '@nestjs/common';
import { ApiCreatedResponse, ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { SkillEditor, SkillImporter, SkillReports } from '#libs/skills';
import { ImportedSkillDto, ImportSkillDto } from './import.dto.js';
import {
  CreateSkillDto,
  ReferenceQuery,
  ReferenceTextDto,
  SkillDetailDto,
  SkillPageDto,
  SkillQuery,
  SkillSourceDto,
} from './skills.dto.js';

@ApiTags('skills')
@Controller('api/skills')
export class SkillsController {
  constructor(
    private readonly reports: SkillReports,
    private readonly editor: SkillEditor,
    private readonly importer: SkillImporter,
  ) {}

  @Get()
  @ApiOkResponse({ type: SkillPageDto })
  list(@Query() query: SkillQuery): Promise<SkillPageDto> {
    return this.reports.list(query);
  }

  @Post()
  @ApiCreatedResponse({ type: SkillDetailDto })
  async create(@Body() { agentId, ...skill }: CreateSkillDto): Promise<SkillDetailDto> {
    return this.reports.get(await this.editor.create(skill, agentId));
  }

  @Post('import')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: ImportedSkillDto })
  async import(@Body() { files: encoded, ...options }: ImportSkillDto): Promise<ImportedSkillDto> {
    const files = encoded.map(({ base64, ...file }) => ({ ...file, bytes: Buffer.from(base64, 'base64') }));
    const { id, outcome } = await this.importer.import({ ...options, files });
    return { outcome, skill: await this.reports.brief(id) };
  }

  @Get(':id')
  @ApiOkResponse({ type: SkillDetailDto })
  show(@Param('id') id: string): Promise<SkillDetailDto> {
    return this.reports.get(id);
  }

  @Get(':id/reference')
  @ApiOkResponse({ type: ReferenceTextDto })
  async reference(@Param('id') id: string, @Query() { name }: ReferenceQuery): Promise<ReferenceTextDto> {
    return { text: await this.reports.reference(id, name) };
  }

  @Put(':id/source')
  @ApiOkResponse({ type: SkillDetailDto })
  async rewrite(
    @Param('id') id: string,
    @Body() { source, version }: SkillSourceDto,
  ): Promise<SkillDetailDto> {
    await this.editor.rewrite(id, source, version);
    return this.reports.get(id);
  }

  @Delete(':id')
  @HttpCode(HttpStatus.NO_CONTENT)
  @ApiNoContentResponse()
  remove(@Param('id') id: string): Promise<void> {
    return this.editor.remove(id);
  }

  @Post(':id/restore')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: SkillDetailDto })
  async restore(@Param('id') id: string): Promise<SkillDetailDto> {
    await this.editor.restore(id);
    return this.reports.get(id);
  }
}
