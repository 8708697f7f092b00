export { PageActs } from './page-acts.service.js';
export { PageQueries } from './page-queries.service.js';
export { PagesModule } from './pages.module.js';
export { pageEntriesOf, routeToPage } from './page-entries.js';
