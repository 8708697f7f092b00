import { Body, Controller, Delete, Get, HttpCode, HttpStatus, Put } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { Browse } from '#libs/plugin-lifecycle';
import { RemoteCatalogue } from '#libs/plugin-store';
import { CatalogueDto, InstallableDto, SetCatalogueDto } from './browse.dto.js';

@ApiTags('plugins')
@Controller('api/browse')
export class BrowseController {
  constructor(
    private readonly browse: Browse,
    private readonly remote: RemoteCatalogue,
  ) {}

  @Get('shipped')
  @ApiOkResponse({ type: [InstallableDto] })
  shipped(): Promise<InstallableDto[]> {
    return this.browse.shipped();
  }

  @Get('catalogue')
  @ApiOkResponse({ type: CatalogueDto })
  catalogue(): Promise<CatalogueDto> {
    return this.browse.catalogue();
  }

  @Put('catalogue')
  @ApiOkResponse({ type: CatalogueDto })
  async setCatalogue(@Body() { url }: SetCatalogueDto): Promise<CatalogueDto> {
    await this.remote.setUrl(url);
    return this.browse.catalogue();
  }

  @Delete('catalogue')
  @HttpCode(HttpStatus.NO_CONTENT)
  forgetCatalogue(): Promise<void> {
    return this.remote.forget();
  }
}
