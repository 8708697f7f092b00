import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { DirAreaProvider } from './dir.area.js';
import { ImageStore } from './image-store.service.js';
import { StoredFile } from './stored-file.entity.js';

@Module({
  imports: [TypeOrmModule.forFeature([StoredFile])],
  providers: [ImageStore, DirAreaProvider],
  exports: [ImageStore, DirAreaProvider],
})
export class FilesModule {}
