import { Module } from '@nestjs/common';
import { ToolsModule } from '#libs/tools';
import { ToolsController } from './tools.controller.js';

@Module({ imports: [ToolsModule], controllers: [ToolsController] })
export class ToolsApiModule {}
