import { Module } from '@nestjs/common';
import { FilesModule } from '#libs/files';
import { FilesController } from './files.controller.js';

@Module({ imports: [FilesModule], controllers: [FilesController] })
export class FilesApiModule {}
