import { Module } from '@nestjs/common';
import { HomeModule } from '#libs/screens';

@Module({ imports: [HomeModule] })
export class HomeApiModule {}
