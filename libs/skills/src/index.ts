export { SkillCatalog } from './catalog.service.js';
export { SkillEditor } from './editing/skill-editor.service.js';
export {
  IMPORT_OUTCOMES,
  type ImportOutcome,
  MAX_IMPORT_FILES,
  SkillImporter,
} from './editing/skill-importer.service.js';
export type { Reference } from './folders/contents.js';
export { skillFileOf } from './format/skill-file.js';
export { PluginSkills } from './plugin-skills.service.js';
export type { Standing } from './reach/reader.js';
export { LEARNING } from './skill-proposals.service.js';
export { type SkillDetail, type SkillReport, SkillReports } from './skill-reports.service.js';
export { SKILL_KINDS } from './skill.js';
export { SkillsModule } from './skills.module.js';
