import { Module } from '@nestjs/common';
import { RecordsModule } from '#libs/database';
import { ToolSettingsModule } from '#libs/tool-settings';
import { WorkModule } from '#libs/work';
import { ToolsetAreaProvider } from './toolset.area.js';

@Module({
  imports: [RecordsModule, ToolSettingsModule, WorkModule],
  providers: [ToolsetAreaProvider],
  exports: [ToolsetAreaProvider],
})
export class ToolsetAreaModule {}
