import { Module } from '@nestjs/common';
import { PluginSkills } from './plugin-skills.service.js';

@Module({ providers: [PluginSkills], exports: [PluginSkills] })
export class SkillsModule {}
