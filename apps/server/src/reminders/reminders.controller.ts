import { Body, Controller, Get, HttpCode, HttpStatus, Param, Post, Query } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse } from '@nestjs/swagger';
import { Reminders } from '#libs/scheduler';
import { NewReminderDto, ReminderDto, ReminderPageDto, ReminderQuery } from './reminders.dto.js';

@Controller('api/reminders')
export class RemindersController {
  constructor(private readonly reminders: Reminders) {}

  @Get()
  @ApiOkResponse({ type: ReminderPageDto })
  list(@Query() query: ReminderQuery): Promise<ReminderPageDto> {
    return this.reminders.list(query);
  }

  @Post()
  @ApiCreatedResponse({ type: ReminderDto })
  set(@Body() request: NewReminderDto): Promise<ReminderDto> {
    return this.reminders.set(request);
  }

  @Post(':id/cancel')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: ReminderDto })
  cancel(@Param('id') id: string): Promise<ReminderDto> {
    return this.reminders.cancel(id);
  }
}
