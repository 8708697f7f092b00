export { DirAreaProvider } from './dir.area.js';
export { FilesModule } from './files.module.js';
export { ImageStore, MAX_IMAGE_MEBIBYTES } from './image-store.service.js';
