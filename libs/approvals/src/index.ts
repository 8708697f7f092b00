export { ACTION_APPROVED, ACTION_SETTLED } from './action-life.js';
export { Action } from './action.entity.js';
export { ActionsService } from './actions.service.js';
export { ApprovalsAreaProvider } from './approvals.area.js';
export { ApprovalsModule } from './approvals.module.js';
export { argsHashOf } from './args-hash.js';
export { DecisionsService } from './decisions.service.js';
export { PermissionsService } from './permissions.service.js';
