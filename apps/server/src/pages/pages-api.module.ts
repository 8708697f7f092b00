import { Module } from '@nestjs/common';
import { PagesModule } from '#libs/screens';
import { PageWritesGuard } from './page-writes.guard.js';
import { PagesController } from './pages.controller.js';

@Module({ imports: [PagesModule], controllers: [PagesController], providers: [PageWritesGuard] })
export class PagesApiModule {}
