import { Module } from '@nestjs/common';
import { FilesModule } from '#libs/files';
import { AssetsController } from './assets.controller.js';
import { FilesController } from './files.controller.js';

@Module({ imports: [FilesModule], controllers: [AssetsController, FilesController] })
export class FilesApiModule {}
