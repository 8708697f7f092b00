import { Module } from '@nestjs/common';
import { ReflectionModule } from '#libs/reflection';
import { TickerModule } from '../background/ticker.module.js';
import { CompanionController } from './companion.controller.js';
import { FactsController } from './facts.controller.js';
import { ReflectionController } from './reflection.controller.js';
import { ReflectionTicks } from './reflection.ticks.js';

@Module({
  imports: [ReflectionModule, TickerModule],
  controllers: [CompanionController, FactsController, ReflectionController],
  providers: [ReflectionTicks],
})
export class ReflectionApiModule {}
