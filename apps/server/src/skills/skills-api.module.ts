import { Module } from '@nestjs/common';
import { SkillsModule } from '#libs/skills';
import { SkillsController } from './skills.controller.js';

@Module({ imports: [SkillsModule], controllers: [SkillsController] })
export class SkillsApiModule {}
