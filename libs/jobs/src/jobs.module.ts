import { Module } from '@nestjs/common';
import { JobQueue } from './job-queue.service.js';
import { Nodes } from './nodes.service.js';
import { QueueConnections } from './queue-connections.service.js';
import { Workers } from './workers.service.js';

@Module({ providers: [JobQueue, Nodes, QueueConnections, Workers], exports: [JobQueue, Workers] })
export class JobsModule {}
