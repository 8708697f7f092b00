export { canReachFamily, globOf, GRANT_ENTRY, resolveGrant } from './grant.js';
