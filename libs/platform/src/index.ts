export { AgentEditor } from './agent-editor.service.js';
export { FirstAgent } from './first-agent.service.js';
export { PlatformModule } from './platform.module.js';
export { SecretToolsModule } from './secrets/secret-tools.module.js';
export { type ProposalDrift, ProposedAgents } from './proposed/proposed-agents.service.js';
export { NotifyModule } from './notify/notify.module.js';
export { Offers } from './notify/offers.service.js';
export { WEBHOOK_FORMATS, type WebhookFormat } from './notify/webhook-request.js';
export { Webhook, type WebhookStatus } from './notify/webhook.service.js';
