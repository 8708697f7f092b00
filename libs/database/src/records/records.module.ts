import { Module } from '@nestjs/common';
import { RecordStore } from './record-store.service.js';

@Module({ providers: [RecordStore], exports: [RecordStore] })
export class RecordsModule {}
