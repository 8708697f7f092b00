import {
  Body,
  Controller,
  Delete,
  Get,
  HttpCode,
  HttpStatus,
  Param,
  Patch,
  Post,
  Query,
} from '@nestjs/common';
import { ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { mapPage } from '#libs/kernel';
import { ConversationsService, RunReports, RunStopper, Transcripts, TranscriptSearch } from '#libs/runs';
import { idOf } from '../http/id.pipe.js';
import { PageQuery } from '../http/paging.dto.js';
import { runView } from '../runs/run.view.js';
import { conversationView, messageView } from './conversation.view.js';
import {
  ConversationDetailDto,
  ConversationDto,
  ConversationPageDto,
  ConversationsQuery,
  MessagePageDto,
  RenameConversationDto,
  SearchPageDto,
  SearchQuery,
  StoppedDto,
} from './conversations.dto.js';

const ID = idOf('conversation');

@ApiTags('conversations')
@Controller('api/conversations')
export class ConversationsController {
  constructor(
    private readonly conversations: ConversationsService,
    private readonly transcripts: Transcripts,
    private readonly transcriptSearch: TranscriptSearch,
    private readonly reports: RunReports,
    private readonly stopper: RunStopper,
  ) {}

  @Get()
  @ApiOkResponse({ type: ConversationPageDto })
  async list(@Query() query: ConversationsQuery): Promise<ConversationPageDto> {
    return mapPage(await this.conversations.list(query), conversationView);
  }

  @Get('search')
  @ApiOkResponse({ type: SearchPageDto })
  async search(@Query() query: SearchQuery): Promise<SearchPageDto> {
    const hits = await this.transcriptSearch.find(query.q, query);
    return mapPage(hits, (hit) => ({ ...hit, createdAt: hit.createdAt.toISOString() }));
  }

  @Get(':id')
  @ApiOkResponse({ type: ConversationDetailDto })
  async show(@Param('id', ID) id: string): Promise<ConversationDetailDto> {
    const conversation = await this.conversations.get(id);
    const open = await this.reports.openIn(id);
    const inLine = open.filter(({ run }) => !run.startedAt && !run.parentRunId);
    return {
      ...conversationView(conversation),
      openRuns: open.map(runView),
      waitingInLine: inLine.map(runView),
    };
  }

  @Get(':id/messages')
  @ApiOkResponse({ type: MessagePageDto, description: 'Newest first.' })
  async messages(@Param('id', ID) id: string, @Query() query: PageQuery): Promise<MessagePageDto> {
    await this.conversations.get(id);
    return mapPage(await this.transcripts.page(id, query), messageView);
  }

  @Patch(':id')
  @ApiOkResponse({ type: ConversationDto })
  async rename(
    @Param('id', ID) id: string,
    @Body() { title }: RenameConversationDto,
  ): Promise<ConversationDto> {
    return conversationView(await this.conversations.rename(id, title));
  }

  @Post(':id/stop')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: StoppedDto, description: 'Messages that are waiting in line are kept.' })
  async stop(@Param('id', ID) id: string): Promise<StoppedDto> {
    return { runIds: await this.stopper.stop(id) };
  }

  @Delete(':id')
  @HttpCode(HttpStatus.NO_CONTENT)
  @ApiNoContentResponse()
  remove(@Param('id', ID) id: string): Promise<void> {
    return this.conversations.remove(id);
  }
}
