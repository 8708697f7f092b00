import { join } from 'node:path';
import type { NestExpressApplication } from '@nestjs/platform-express';
import compression from 'compression';
import { PACKAGE_ROOT } from '#libs/kernel';

const BUILD = join(PACKAGE_ROOT, 'dist/dashboard');

/** The dashboard's routes live in the URL's fragment, so plain files are all that it needs. */
export function serveDashboard(app: NestExpressApplication): void {
  app.use('/assets', compression());
  // The name of an asset changes with its content.
  app.useStaticAssets(join(BUILD, 'assets'), { prefix: '/assets', immutable: true, maxAge: '1y' });
  app
    .getHttpAdapter()
    .getInstance()
    .get('/', (_request, response) => {
      response.sendFile('index.html', { root: BUILD });
    });
}
