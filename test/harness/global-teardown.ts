import { rm } from 'node:fs/promises';

export default async function tearDown() {
  await globalThis.testDatabase.close();
  await rm(process.env.TEST_SCRATCH!, { recursive: true, force: true });
}
