import { Body, Controller, HttpCode, HttpStatus, Post } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { HookSuite } from '#libs/hooks';
import { RunSuiteDto, SuiteReportDto } from './suite.dto.js';

@ApiTags('plugins')
@Controller('api/hook-tests')
export class SuiteController {
  constructor(private readonly suite: HookSuite) {}

  @Post()
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: SuiteReportDto })
  run(@Body() { plugin }: RunSuiteDto): Promise<SuiteReportDto> {
    return plugin ? this.suite.runInstalled(plugin) : this.suite.runOwn();
  }
}
