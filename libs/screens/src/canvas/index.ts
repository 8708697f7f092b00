export { type CanvasTab, CLAIMS } from './canvas-tabs.js';
export { WITH_CANVAS } from './canvas-tools.service.js';
export { CanvasModule } from './canvas.module.js';
export { Canvas, type Drawing } from './canvas.service.js';
export type { Shown } from './shown.js';
