export { type Agent, IDLE_LIMITS_MS } from './agent.js';
export { type AgentChanges, editAgentFile, parseAgentFile } from './agent-file.js';
export { type AgentFile, AgentFiles } from './agent-files.service.js';
export { AgentsModule } from './agents.module.js';
export { splitFrontMatter } from './front-matter.js';
export { canReachFamily, globOf, GRANT_ENTRY, resolveGrant } from '#libs/grants';
