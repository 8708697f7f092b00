export { type Addressee, Assignees } from './assignees.service.js';
export type { ErrandRequest } from './errand-request.js';
export { ErrandsModule } from './errands.module.js';
export { Errands, type ErrandStatus } from './errands.service.js';
