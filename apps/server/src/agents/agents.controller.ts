import { Body, Controller, Delete, Get, HttpCode, HttpStatus, Param, Patch, Post, Put } from '@nestjs/common';
import { ApiCreatedResponse, ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { AccountsService } from '#libs/models';
import { AgentEditor } from '#libs/platform';
import { Roster, type RosterEntry } from '#libs/runs';
import { SettingsEditor } from '#libs/tool-settings';
import { AgentDetailDto, AgentDto, AgentSourceDto, CreateAgentDto, UpdateAgentDto } from './agents.dto.js';

@ApiTags('agents')
@Controller('api/agents')
export class AgentsController {
  constructor(
    private readonly roster: Roster,
    private readonly editor: AgentEditor,
    private readonly toolSettings: SettingsEditor,
    private readonly accounts: AccountsService,
  ) {}

  @Get()
  @ApiOkResponse({ type: [AgentDto] })
  async list(): Promise<AgentDto[]> {
    const entries = await this.roster.list();
    return Promise.all(entries.map((entry) => this.view(entry)));
  }

  @Get(':id')
  @ApiOkResponse({ type: AgentDetailDto })
  async show(@Param('id') id: string): Promise<AgentDetailDto> {
    const entry = await this.roster.get(id);
    return { ...(await this.view(entry)), source: entry.source };
  }

  @Post()
  @ApiCreatedResponse({ type: AgentDetailDto })
  async create(@Body() { id, toolSettings, ...settings }: CreateAgentDto): Promise<AgentDetailDto> {
    await this.toolSettings.saveWithAgent(id, toolSettings ?? {}, {
      draft: () => this.editor.draftNew(id, settings),
      save: (draft) => this.editor.save(draft),
    });
    return this.show(id);
  }

  @Patch(':id')
  @ApiOkResponse({ type: AgentDetailDto })
  async update(
    @Param('id') idOrHandle: string,
    @Body() { toolSettings, ...changes }: UpdateAgentDto,
  ): Promise<AgentDetailDto> {
    const { id } = await this.roster.get(idOrHandle);
    await this.toolSettings.saveWithAgent(id, toolSettings ?? {}, {
      draft: () => this.editor.draftChange(id, changes),
      save: (draft) => this.editor.save(draft),
    });
    return this.show(id);
  }

  @Put(':id/source')
  @ApiOkResponse({ type: AgentDetailDto })
  async replace(@Param('id') id: string, @Body() { source }: AgentSourceDto): Promise<AgentDetailDto> {
    await this.editor.save(await this.editor.draftSource(id, source));
    return this.show(id);
  }

  @Delete(':id')
  @HttpCode(HttpStatus.NO_CONTENT)
  @ApiNoContentResponse()
  remove(@Param('id') id: string): Promise<void> {
    return this.editor.remove(id);
  }

  private async view({ id, agent, problem, tools, disabled }: RosterEntry): Promise<AgentDto> {
    const resolved = agent && (await this.accounts.resolve(agent));
    return {
      id,
      name: agent?.name ?? id,
      state: problem ? 'held-back' : 'ready',
      problem,
      modelProblem: resolved?.ok === false ? resolved.message : null,
      account: resolved?.ok ? resolved.account.name : null,
      model: resolved?.ok ? resolved.model : null,
      grantedTools: tools.map(({ name }) => name),
      disabledPlugins: disabled,
      settings: agent,
    };
  }
}
