import { Body, Controller, Delete, Get, HttpCode, HttpStatus, Param, Post, Put, Query } from '@nestjs/common';
import { ApiCreatedResponse, ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { mapPage } from '#libs/kernel';
import { Destinations, OwnerSecrets, type SecretReport, type SecretUse } from '#libs/secrets';
import {
  AddSecretDto,
  RebindSecretDto,
  RenameSecretDto,
  SecretDestinationDto,
  SecretDto,
  SecretPageDto,
  SecretsQuery,
  type SecretUseDto,
  SecretUsePageDto,
  SecretUsesQuery,
  SecretValueDto,
} from './secrets.dto.js';

/** The log and the kinds are beside `secrets` and not under it, where they would take two names from the owner. */
@ApiTags('secrets')
@Controller('api')
export class SecretsController {
  constructor(
    private readonly secrets: OwnerSecrets,
    private readonly destinations: Destinations,
  ) {}

  @Get('secrets')
  @ApiOkResponse({ type: SecretPageDto })
  async list(@Query() query: SecretsQuery): Promise<SecretPageDto> {
    return mapPage(await this.secrets.list(query), secretView);
  }

  @Post('secrets')
  @ApiCreatedResponse({ type: SecretDto })
  async add(@Body() { name, value, bindings }: AddSecretDto): Promise<SecretDto> {
    await this.secrets.add(name, value, bindings);
    return this.get(name);
  }

  @Get('secrets/:name')
  @ApiOkResponse({ type: SecretDto })
  async get(@Param('name') name: string): Promise<SecretDto> {
    return secretView(await this.secrets.get(name));
  }

  @Put('secrets/:name')
  @ApiOkResponse({
    type: SecretDto,
    description: 'Adds the secret, or replaces its value and keeps its bindings.',
  })
  async put(@Param('name') name: string, @Body() { value }: SecretValueDto): Promise<SecretDto> {
    await this.secrets.put(name, value);
    return this.get(name);
  }

  @Post('secrets/:name/rename')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: SecretDto })
  async rename(@Param('name') name: string, @Body() { to }: RenameSecretDto): Promise<SecretDto> {
    await this.secrets.rename(name, to);
    return this.get(to);
  }

  @Put('secrets/:name/bindings')
  @ApiOkResponse({ type: SecretDto })
  async rebind(@Param('name') name: string, @Body() { bindings }: RebindSecretDto): Promise<SecretDto> {
    await this.secrets.rebind(name, bindings);
    return this.get(name);
  }

  @Delete('secrets/:name')
  @HttpCode(HttpStatus.NO_CONTENT)
  @ApiNoContentResponse()
  delete(@Param('name') name: string): Promise<void> {
    return this.secrets.delete(name);
  }

  @Get('secret-uses')
  @ApiOkResponse({ type: SecretUsePageDto })
  async uses(@Query() query: SecretUsesQuery): Promise<SecretUsePageDto> {
    return mapPage(await this.secrets.uses(query), useView);
  }

  @Get('secret-destinations')
  @ApiOkResponse({ type: [SecretDestinationDto] })
  kinds(): SecretDestinationDto[] {
    return this.destinations.list().map(({ kind, plugin, maxRule }) => ({ kind, plugin, maxRule }));
  }
}

function secretView({ lastUse, ...secret }: SecretReport): SecretDto {
  return { ...secret, lastUse: lastUse && useView(lastUse) };
}

function useView({ id, secret, plugin, kind, target, agentId, outcome, note, at }: SecretUse): SecretUseDto {
  return { id, secret, plugin, kind, target, agentId, outcome, note, at };
}
