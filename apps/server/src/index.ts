export { checkAddress } from './boot/address.js';
export { serve } from './boot/serve.js';
export { type ServerRecord, startServer } from './boot/start-server.js';
