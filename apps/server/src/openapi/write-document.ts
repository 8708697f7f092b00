import { writeFile } from 'node:fs/promises';
import { NestFactory } from '@nestjs/core';
import { loadConfig } from '#libs/kernel';
import { AppModule } from '../app.module.js';
import { describeApi } from './openapi.js';

// A build step: the dashboard's types are made from this file. A preview constructs no provider, so it
// needs no database.
const root = AppModule.forRoot({ config: loadConfig({}), databaseUrl: 'postgres://', plugins: [] });
const app = await NestFactory.create(root, { preview: true, logger: ['error'] });
await writeFile('dist/openapi.json', JSON.stringify(describeApi(app)));
