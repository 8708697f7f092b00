import { Module } from '@nestjs/common';
import { RunsModule } from '#libs/runs';
import { RunsController } from './runs.controller.js';

@Module({ imports: [RunsModule], controllers: [RunsController] })
export class RunsApiModule {}
