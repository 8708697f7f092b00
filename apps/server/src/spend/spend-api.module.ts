import { Module } from '@nestjs/common';
import { ModelsModule } from '#libs/models';
import { SpendController } from './spend.controller.js';

@Module({ imports: [ModelsModule], controllers: [SpendController] })
export class SpendApiModule {}
