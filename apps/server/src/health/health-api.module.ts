import { Module } from '@nestjs/common';
import { JobsModule } from '#libs/jobs';
import { HealthController } from './health.controller.js';

@Module({ imports: [JobsModule], controllers: [HealthController] })
export class HealthApiModule {}
