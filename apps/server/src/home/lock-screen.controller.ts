import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse } from '@nestjs/swagger';
import { ProfileService } from '#libs/owner';
import { WIDGET_ROWS_MAX } from '#libs/plugin-sdk';
import { type DrawnBody, WidgetBoards } from '#libs/screens';
import { LockScreenDto } from './home.dto.js';
import { patienceOf } from './patience.js';
import { BriefQuery } from './widgets.dto.js';

/** A locked browser may read this, so it holds only what the lock screen draws. */
@Controller('api/lock/screen')
export class LockScreenController {
  constructor(
    private readonly boards: WidgetBoards,
    private readonly profile: ProfileService,
  ) {}

  @Get()
  @ApiOkResponse({ type: LockScreenDto })
  async read(@Query() query: BriefQuery): Promise<LockScreenDto> {
    const { timezone, formats } = this.profile.current();
    const { widgets, nextReadMs } = await this.boards.placed('lock', patienceOf(query));
    const drawn = widgets.flatMap(({ id, title, size, state, body, producedAt }) => {
      if (!body) return [];
      return {
        id,
        title,
        state,
        producedAt,
        size: body.kind === 'text' ? 'small' : size,
        body: compact(body),
      };
    });
    return { timezone, formats, widgets: drawn, nextReadMs };
  }
}

function compact(body: DrawnBody): DrawnBody {
  if (body.kind === 'list')
    return { ...body, max: WIDGET_ROWS_MAX, rows: body.rows.slice(0, WIDGET_ROWS_MAX) };
  if (body.kind !== 'clocks') return body;
  // A face's coordinates may be those of the owner's front door. Whole degrees still tell day from night.
  const clocks = body.clocks.map(({ latitude, longitude, ...face }) => ({
    ...face,
    latitude: latitude && Math.round(latitude),
    longitude: longitude && Math.round(longitude),
  }));
  return { ...body, clocks };
}
