export { ErrandsModule } from './errands.module.js';
