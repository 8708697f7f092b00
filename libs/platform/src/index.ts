export { AgentEditor } from './agent-editor.service.js';
export { FirstAgent } from './first-agent.service.js';
export { PlatformModule } from './platform.module.js';
export { SecretToolsModule } from './secrets/secret-tools.module.js';
export { type ProposalDrift, ProposedAgents } from './proposed/proposed-agents.service.js';
