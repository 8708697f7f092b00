import { Module } from '@nestjs/common';
import { FilesModule } from '#libs/files';
import { RunsModule } from '#libs/runs';
import { ToolsModule } from '#libs/tools';
import { ScreenRegistryModule } from '../screen-registry.module.js';
import { CanvasTools } from './canvas-tools.service.js';
import { Canvas } from './canvas.service.js';

@Module({
  imports: [ScreenRegistryModule, FilesModule, RunsModule, ToolsModule],
  providers: [Canvas, CanvasTools],
  exports: [Canvas],
})
export class CanvasModule {}
