import { Module } from '@nestjs/common';
import { PreviewsModule } from '#libs/screens';
import { PreviewsController } from './previews.controller.js';

@Module({ imports: [PreviewsModule], controllers: [PreviewsController] })
export class PreviewsApiModule {}
