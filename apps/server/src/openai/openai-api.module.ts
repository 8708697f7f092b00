import { Module } from '@nestjs/common';
import { FilesModule } from '#libs/files';
import { RunsModule } from '#libs/runs';
import { OpenAiController } from './openai.controller.js';

@Module({ imports: [RunsModule, FilesModule], controllers: [OpenAiController] })
export class OpenAiApiModule {}
