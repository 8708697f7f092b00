import { Controller, Delete, Get, HttpCode, HttpStatus, Param, Put } from '@nestjs/common';
import { ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { AccountBindings } from '#libs/models';
import { LivePlugins } from '#libs/plugin-host';
import { KnownPluginPipe } from '../http/known-plugin.pipe.js';
import { AccountBindingDto } from './account-bindings.dto.js';

@ApiTags('accounts')
@Controller('api/accounts')
export class AccountBindingsController {
  constructor(
    private readonly bindings: AccountBindings,
    private readonly plugins: LivePlugins,
  ) {}

  @Get('bindings')
  @ApiOkResponse({ type: [AccountBindingDto] })
  list(): Promise<AccountBindingDto[]> {
    return this.bindings.list();
  }

  @Get('plugins')
  @ApiOkResponse({ type: [String], description: 'The plugins that declare `accounts`.' })
  candidates(): string[] {
    const able = this.plugins.list().filter(({ descriptor }) => descriptor.uses.includes('accounts'));
    return able.map(({ name }) => name);
  }

  @Put(':name/plugins/:plugin')
  @ApiOkResponse({ type: AccountBindingDto, description: "Lets the plugin read the account's key." })
  bind(
    @Param('name') name: string,
    @Param('plugin', KnownPluginPipe) plugin: string,
  ): Promise<AccountBindingDto> {
    return this.bindings.bind(name, plugin);
  }

  @Delete(':name/plugins/:plugin')
  @HttpCode(HttpStatus.NO_CONTENT)
  @ApiNoContentResponse()
  unbind(@Param('name') name: string, @Param('plugin') plugin: string): Promise<void> {
    return this.bindings.unbind(name, plugin);
  }
}
