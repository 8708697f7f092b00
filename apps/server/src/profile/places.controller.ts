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
import { ApiCreatedResponse, ApiOkResponse } from '@nestjs/swagger';
import { PlacesService, Towns } from '#libs/owner';
import { AddPlaceDto, PlaceDto, TownDto, TownQuery, UpdatePlaceDto } from './places.dto.js';

@Controller('api/places')
export class PlacesController {
  constructor(
    private readonly places: PlacesService,
    private readonly towns: Towns,
  ) {}

  @Get()
  @ApiOkResponse({ type: [PlaceDto] })
  list(): Promise<PlaceDto[]> {
    return this.places.list();
  }

  @Get('search')
  @ApiOkResponse({ type: [TownDto], description: 'The name is sent to the geocoder. Likeliest first.' })
  search(@Query() { name }: TownQuery): Promise<TownDto[]> {
    return this.towns.search(name);
  }

  @Post()
  @ApiCreatedResponse({ type: PlaceDto })
  add(@Body() draft: AddPlaceDto): Promise<PlaceDto> {
    return this.places.add(draft);
  }

  @Patch(':id')
  @ApiOkResponse({ type: PlaceDto })
  update(@Param('id') id: string, @Body() changes: UpdatePlaceDto): Promise<PlaceDto> {
    return this.places.update(id, changes);
  }

  @Delete(':id')
  @HttpCode(HttpStatus.NO_CONTENT)
  remove(@Param('id') id: string): Promise<void> {
    return this.places.remove(id);
  }
}
