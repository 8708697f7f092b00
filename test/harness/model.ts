export { calls, chunk, events, held, says, status, thinks, together } from './model/replies.js';
export { type ModelServer, startModelServer } from './model/server.js';
