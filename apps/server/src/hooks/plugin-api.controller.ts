import {
  Body,
  Controller,
  Get,
  HttpCode,
  HttpStatus,
  Post,
  Query,
  Res,
  UseFilters,
  UseGuards,
} from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import {
  type Caller,
  ExtensionLog,
  HookModel,
  MemoryReader,
  MindQueue,
  PLUGIN_API_PATH,
  StateReader,
} from '#libs/hooks';
import { Refusal } from '#libs/kernel';
import { Public } from '../auth/public.decorator.js';
import { HookCaller, HookGuard, Needs } from './hook.guard.js';
import {
  EmotionHistoryQuery,
  HookLogDto,
  HookQuestionDto,
  MemoriesQuery,
  QueueItemDto,
  RecentMemoriesQuery,
  UserFactsQuery,
} from './plugin-api.dto.js';
import { UnprocessableFilter } from './unprocessable.filter.js';

/** `Public` only sets the owner's guard aside. Every route here takes a hook's token. */
@ApiTags('plugin API')
@Controller(PLUGIN_API_PATH)
@Public()
@UseGuards(HookGuard)
@UseFilters(UnprocessableFilter)
export class PluginApiController {
  constructor(
    private readonly state: StateReader,
    private readonly memory: MemoryReader,
    private readonly model: HookModel,
    private readonly queue: MindQueue,
    private readonly lines: ExtensionLog,
  ) {}

  @Get('state')
  snapshot(): Promise<object> {
    return this.state.snapshot();
  }

  @Get('emotion-history')
  emotionHistory(@Query() { days }: EmotionHistoryQuery): Promise<object> {
    return this.state.emotionHistory(days);
  }

  @Get('budget-summary')
  budgetSummary(): Promise<object> {
    return this.state.budgetSummary();
  }

  @Get('recent-memories')
  recentMemories(@HookCaller() caller: Caller, @Query() { limit }: RecentMemoriesQuery): Promise<object> {
    return this.memory.recent(caller, limit);
  }

  @Get('memories-search')
  @Needs('read_memories')
  searchMemories(@HookCaller() caller: Caller, @Query() search: MemoriesQuery): Promise<object> {
    return this.memory.memories(caller, search);
  }

  @Get('user-facts')
  @Needs('read_user_facts')
  userFacts(@HookCaller() caller: Caller, @Query() search: UserFactsQuery): Promise<object> {
    return this.memory.facts(caller, search);
  }

  @Post('mind-queue')
  @Needs('output_mind_queue')
  @HttpCode(HttpStatus.OK)
  async enqueue(@HookCaller() caller: Caller, @Body() item: QueueItemDto): Promise<object> {
    return { ok: true, inserted: await this.queue.add(caller, item), dedupe_key: item.dedupe_key };
  }

  @Post('llm')
  @Needs('llm')
  @HttpCode(HttpStatus.OK)
  async llm(
    @HookCaller() caller: Caller,
    @Body() question: HookQuestionDto,
    @Res({ passthrough: true }) response: Response,
  ): Promise<object> {
    const gone = new AbortController();
    response.on('close', () => gone.abort(new Refusal('conflict', 'The hook has ended.')));
    return { ok: true, text: await this.model.ask(caller, question, gone.signal) };
  }

  @Post('log')
  @HttpCode(HttpStatus.OK)
  async log(
    @HookCaller() { plugin, hook }: Caller,
    @Body() { level, message, context }: HookLogDto,
  ): Promise<object> {
    await this.lines.write({ plugin, hook, step: 'log', level, message, context });
    return { ok: true };
  }
}
