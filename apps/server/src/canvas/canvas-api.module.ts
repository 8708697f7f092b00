import { Module } from '@nestjs/common';
import { CanvasModule } from '#libs/screens';

@Module({ imports: [CanvasModule] })
export class CanvasApiModule {}
