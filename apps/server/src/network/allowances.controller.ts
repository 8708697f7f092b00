import { Body, Controller, Delete, Get, HttpCode, HttpStatus, Param, Post } from '@nestjs/common';
import { ApiCreatedResponse, ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { Allowances } from '#libs/egress';
import { KnownPluginPipe } from '../http/known-plugin.pipe.js';
import { AllowanceDto, AllowDto } from './allowances.dto.js';

@ApiTags('plugins')
@Controller('api/plugins/:name/allowed')
export class AllowancesController {
  constructor(private readonly allowances: Allowances) {}

  @Get()
  @ApiOkResponse({ type: [AllowanceDto] })
  list(@Param('name', KnownPluginPipe) name: string): Promise<AllowanceDto[]> {
    return this.allowances.list(name);
  }

  @Post()
  @ApiCreatedResponse({ type: AllowanceDto })
  allow(@Param('name', KnownPluginPipe) name: string, @Body() { address }: AllowDto): Promise<AllowanceDto> {
    return this.allowances.allow(name, address);
  }

  @Delete(':address')
  @HttpCode(HttpStatus.NO_CONTENT)
  @ApiNoContentResponse()
  revoke(@Param('name') name: string, @Param('address') address: string): Promise<void> {
    return this.allowances.revoke(name, address);
  }
}
