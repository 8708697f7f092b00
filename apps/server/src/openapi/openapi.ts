import type { INestApplication } from '@nestjs/common';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { VERSION } from '#libs/kernel';

export function describeApi(app: INestApplication): OpenAPIObject {
  const head = new DocumentBuilder()
    .setTitle('Steward')
    .setVersion(VERSION)
    .addBearerAuth({ type: 'http', bearerFormat: 'API token' })
    .addSecurityRequirements('bearer')
    .build();
  return SwaggerModule.createDocument(app, head);
}

/** The document is built when it is first asked for, which most starts never see. */
export function serveOpenApi(app: NestExpressApplication): void {
  let document: OpenAPIObject | undefined;
  app
    .getHttpAdapter()
    .getInstance()
    .get('/api/openapi.json', (_request, response) => {
      document ??= describeApi(app);
      response.json(document);
    });
}
