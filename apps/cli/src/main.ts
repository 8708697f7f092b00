const { serve } = await import('../../server/src/index.js');
await serve();
