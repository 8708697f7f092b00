export { SecretsModule } from './secrets.module.js';
export { Vault } from './vault.service.js';
