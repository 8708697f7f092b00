import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { DatabaseModule } from '#libs/database';
import { SecretsModule } from '#libs/secrets';
import { HookSettings } from './hook-settings.service.js';
import { StoredSetting } from './stored-setting.entity.js';

@Module({
  imports: [DatabaseModule, SecretsModule, TypeOrmModule.forFeature([StoredSetting])],
  providers: [HookSettings],
  exports: [HookSettings],
})
export class HookSettingsModule {}
