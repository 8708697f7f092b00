import { Module } from '@nestjs/common';
import { AgentFiles } from './agent-files.service.js';

@Module({ providers: [AgentFiles], exports: [AgentFiles] })
export class AgentsModule {}
