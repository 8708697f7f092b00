import { Body, Controller, Delete, Get, HttpCode, HttpStatus, Param, Patch, Post } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse } from '@nestjs/swagger';
import { PlacesService } from '#libs/owner';
import { AddPlaceDto, PlaceDto, UpdatePlaceDto } from './places.dto.js';

@Controller('api/places')
export class PlacesController {
  constructor(private readonly places: PlacesService) {}

  @Get()
  @ApiOkResponse({ type: [PlaceDto] })
  list(): Promise<PlaceDto[]> {
    return this.places.list();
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
