import { Controller, Delete, Get, HttpCode, HttpStatus, Param, Query } from '@nestjs/common';
import { ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { RecordStore } from '#libs/database';
import { clip, mapPage, Refusal } from '#libs/kernel';
import { KnownPluginPipe } from '../http/known-plugin.pipe.js';
import { CollectionDto, CollectionParams, RecordPageDto, RecordQuery, RecordsQuery } from './records.dto.js';

@ApiTags('plugins')
@Controller('api/plugins/:name/records')
export class RecordsController {
  constructor(private readonly store: RecordStore) {}

  @Get()
  @ApiOkResponse({ type: [CollectionDto] })
  collections(@Param('name', KnownPluginPipe) name: string): Promise<CollectionDto[]> {
    return this.store.collections(name);
  }

  @Get(':collection')
  @ApiOkResponse({ type: RecordPageDto })
  async list(
    @Param('name', KnownPluginPipe) name: string,
    @Param() { collection }: CollectionParams,
    @Query() query: RecordsQuery,
  ): Promise<RecordPageDto> {
    const page = await this.store.page(name, collection, query);
    return mapPage(page, ({ id, json, createdAt, updatedAt }) => ({
      id,
      fields: JSON.parse(json),
      createdAt,
      updatedAt,
    }));
  }

  @Delete(':collection')
  @HttpCode(HttpStatus.NO_CONTENT)
  @ApiNoContentResponse()
  async delete(
    @Param('name', KnownPluginPipe) name: string,
    @Param() { collection }: CollectionParams,
    @Query() { id }: RecordQuery,
  ): Promise<void> {
    if (await this.store.viewFor(name).remove(collection, id)) return;
    throw new Refusal('not-found', `${name} has no record "${clip(id, 80)}" in ${collection}.`);
  }
}
