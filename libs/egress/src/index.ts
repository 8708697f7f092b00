export { type Allowance, Allowances } from './allowances.service.js';
export { EgressModule } from './egress.module.js';
export { HttpAreaProvider } from './http.area.js';
export { ForwardProxy, type ProxyClient } from './forward-proxy.service.js';
