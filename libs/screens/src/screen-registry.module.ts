import { Module } from '@nestjs/common';
import { ScreenRegistry } from './screen-registry.service.js';

@Module({ providers: [ScreenRegistry], exports: [ScreenRegistry] })
export class ScreenRegistryModule {}
