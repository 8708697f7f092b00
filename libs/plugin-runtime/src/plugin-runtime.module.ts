import { Module } from '@nestjs/common';
import { Sandbox } from './sandbox/sandbox.service.js';

@Module({ providers: [Sandbox], exports: [Sandbox] })
export class PluginRuntimeModule {}
