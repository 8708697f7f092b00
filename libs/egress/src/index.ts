export { type Allowance, Allowances } from './allowances.service.js';
export { EgressModule } from './egress.module.js';
export { HttpAreaProvider } from './http.area.js';
