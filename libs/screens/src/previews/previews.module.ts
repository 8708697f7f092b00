import { Module } from '@nestjs/common';
import { ScreenRegistryModule } from '../screen-registry.module.js';
import { Passes } from './passes.service.js';
import { PreviewGate } from './preview-gate.service.js';
import { PreviewPorts } from './preview-ports.service.js';
import { Previews } from './previews.service.js';

@Module({
  imports: [ScreenRegistryModule],
  providers: [Passes, PreviewGate, PreviewPorts, Previews],
  exports: [Previews],
})
export class PreviewsModule {}
