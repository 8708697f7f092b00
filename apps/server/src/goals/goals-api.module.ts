import { Module } from '@nestjs/common';
import { GoalsModule } from '#libs/scheduler';
import { TickerModule } from '../background/ticker.module.js';
import { GoalsController } from './goals.controller.js';
import { GoalTicks } from './goals.ticks.js';

@Module({ imports: [GoalsModule, TickerModule], controllers: [GoalsController], providers: [GoalTicks] })
export class GoalsApiModule {}
