import { Body, Controller, Get, HttpCode, HttpStatus, Patch, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { Refusal } from '#libs/kernel';
import { Suggestions } from '#libs/scheduler';
import { Home, LayoutStore } from '#libs/screens';
import { SuggestionDto } from '../missions/schedules.dto.js';
import { Chores } from './chores.service.js';
import { ChoresDto, HideDto, HomeDto, HomeQuery } from './home.dto.js';
import { patienceOf } from './patience.js';
import { BriefQuery } from './widgets.dto.js';

@ApiTags('home')
@Controller('api/home')
export class HomeController {
  constructor(
    private readonly home: Home,
    private readonly chores: Chores,
    private readonly suggestions: Suggestions,
    private readonly layout: LayoutStore,
  ) {}

  @Get()
  @ApiOkResponse({ type: HomeDto })
  read(@Query() { reveal = [], ...query }: HomeQuery): Promise<HomeDto> {
    const reveals = (kind: string, id: string): boolean =>
      reveal.includes('all') || reveal.includes(`${kind}:${id}`);
    return this.home.read(patienceOf(query), reveals);
  }

  @Patch('glances')
  @HttpCode(HttpStatus.NO_CONTENT)
  hideGlance(@Body() { id, isHidden }: HideDto): Promise<void> {
    return this.home.setGlanceHidden(id, isHidden);
  }

  @Get('chores')
  @ApiOkResponse({
    type: ChoresDto,
    description: 'What waits for the owner, apart from approvals and alerts.',
  })
  listChores(@Query() { brief = false }: BriefQuery): Promise<ChoresDto> {
    return this.chores.list({ isBrief: brief });
  }

  @Get('offers')
  @ApiOkResponse({
    type: [SuggestionDto],
    description: 'Suggested missions that can be added, unless hidden.',
  })
  async listOffers(): Promise<SuggestionDto[]> {
    const [all, { hiddenOffers }] = await Promise.all([this.suggestions.list(), this.layout.read()]);
    return all.filter(({ id, state }) => state === 'available' && !hiddenOffers.includes(id));
  }

  @Patch('offers')
  @HttpCode(HttpStatus.NO_CONTENT)
  async hideOffer(@Body() { id, isHidden }: HideDto): Promise<void> {
    const isKnown = (await this.suggestions.list()).some((suggestion) => suggestion.id === id);
    if (!isKnown) throw new Refusal('not-found', `There is no suggested mission ${id}.`);
    await this.layout.setHidden('hiddenOffers', id, isHidden);
  }
}
