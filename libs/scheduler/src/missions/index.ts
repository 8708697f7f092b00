export { type MissionReport, MissionReports, type SchedulePreview } from './mission-reports.service.js';
export { MISFIRE_POLICIES, type MissionSettings } from './mission-settings.js';
export { DueMissions } from './due-missions.service.js';
export { MissionsModule } from './missions.module.js';
export { Missions } from './missions.service.js';
export { OCCURRENCE_STATES, type OccurrenceReport } from './occurrence-report.js';
export { Occurrences } from './occurrences.service.js';
export { PluginMissions } from './plugin-missions.service.js';
export { type Suggestion, Suggestions } from './suggestions.service.js';
