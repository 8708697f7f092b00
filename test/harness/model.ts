export { calls, chunk, events, held, type Reply, says, status, thinks, together } from './model/replies.js';
export { type ModelServer, startModelServer } from './model/server.js';
export type { ChatRequest } from './model/chat.dialect.js';
