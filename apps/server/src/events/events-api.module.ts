import { Module } from '@nestjs/common';
import { AuthApiModule } from '../auth/auth-api.module.js';
import { EventsController } from './events.controller.js';

@Module({ imports: [AuthApiModule], controllers: [EventsController] })
export class EventsApiModule {}
