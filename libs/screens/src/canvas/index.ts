export { CanvasModule } from './canvas.module.js';
