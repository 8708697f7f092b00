export { PluginSkills } from './plugin-skills.service.js';
export { SkillsModule } from './skills.module.js';
