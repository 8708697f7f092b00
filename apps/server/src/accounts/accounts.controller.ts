import { Body, Controller, Delete, Get, HttpCode, HttpStatus, Param, Patch, Post } from '@nestjs/common';
import { ApiCreatedResponse, ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import {
  type Account,
  AccountsService,
  CatalogService,
  ModelsService,
  PRESET_IDS,
  PRESETS,
} from '#libs/models';
import {
  AccountDto,
  AccountTestDto,
  AddAccountDto,
  EndpointDto,
  ModelNamesDto,
  PresetDto,
  UpdateAccountDto,
} from './accounts.dto.js';

@ApiTags('accounts')
@Controller('api/accounts')
export class AccountsController {
  constructor(
    private readonly accounts: AccountsService,
    private readonly catalog: CatalogService,
    private readonly models: ModelsService,
  ) {}

  @Get()
  @ApiOkResponse({ type: [AccountDto] })
  async list(): Promise<AccountDto[]> {
    return (await this.accounts.list()).map(toDto);
  }

  @Get('presets')
  @ApiOkResponse({ type: [PresetDto] })
  presets(): PresetDto[] {
    return PRESET_IDS.map((id) => ({ id, ...PRESETS[id] }));
  }

  @Post()
  @ApiCreatedResponse({ type: AccountDto })
  async add(@Body() draft: AddAccountDto): Promise<AccountDto> {
    return toDto(await this.accounts.add(draft));
  }

  @Post('models')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: ModelNamesDto, description: 'The models of an account that is not saved yet.' })
  async modelsOfDraft(@Body() draft: EndpointDto): Promise<ModelNamesDto> {
    return { models: await this.catalog.ofDraft(draft) };
  }

  @Get(':name/models')
  @ApiOkResponse({ type: ModelNamesDto })
  async modelsOf(@Param('name') name: string): Promise<ModelNamesDto> {
    return { models: await this.catalog.ofAccount(name) };
  }

  @Post(':name/test')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: AccountTestDto, description: 'The outcome of one small, real call.' })
  test(@Param('name') name: string): Promise<AccountTestDto> {
    return this.models.test(name);
  }

  @Post(':name/default')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: AccountDto })
  async makeDefault(@Param('name') name: string): Promise<AccountDto> {
    return toDto(await this.accounts.makeDefault(name));
  }

  @Patch(':name')
  @ApiOkResponse({ type: AccountDto })
  async update(@Param('name') name: string, @Body() changes: UpdateAccountDto): Promise<AccountDto> {
    return toDto(await this.accounts.update(name, changes));
  }

  @Delete(':name')
  @HttpCode(HttpStatus.NO_CONTENT)
  @ApiNoContentResponse()
  remove(@Param('name') name: string): Promise<void> {
    return this.accounts.remove(name);
  }
}

function toDto({ name, provider, baseUrl, model, hasKey, price, isDefault, source }: Account): AccountDto {
  return { name, provider, baseUrl, model, hasKey, price, isDefault, source };
}
