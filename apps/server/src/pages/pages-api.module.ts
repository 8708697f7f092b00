import { Module } from '@nestjs/common';
import { PagesModule } from '#libs/screens';
import { AuthApiModule } from '../auth/auth-api.module.js';
import { PageWritesGuard } from './page-writes.guard.js';
import { PagesController } from './pages.controller.js';

@Module({
  imports: [AuthApiModule, PagesModule],
  controllers: [PagesController],
  providers: [PageWritesGuard],
})
export class PagesApiModule {}
