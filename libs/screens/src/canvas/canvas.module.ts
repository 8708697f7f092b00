import { Module } from '@nestjs/common';
import { ScreenRegistryModule } from '../screen-registry.module.js';

@Module({ imports: [ScreenRegistryModule] })
export class CanvasModule {}
