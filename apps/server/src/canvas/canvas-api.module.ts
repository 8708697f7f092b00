import { Module } from '@nestjs/common';
import { RunsModule } from '#libs/runs';
import { CanvasModule } from '#libs/screens';
import { CanvasController } from './canvas.controller.js';

@Module({ imports: [CanvasModule, RunsModule], controllers: [CanvasController] })
export class CanvasApiModule {}
