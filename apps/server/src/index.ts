export { checkAddress } from './boot/address.js';
export { serve, type ServeOptions } from './boot/serve.js';
export { type RunningServer, type ServerRecord, startServer } from './boot/start-server.js';
