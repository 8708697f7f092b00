import { defineConfig } from 'vite';

export default defineConfig({
  build: {
    outDir: '../../dist/dashboard',
    emptyOutDir: true,
    // The content security policy allows no inlined fonts.
    assetsInlineLimit: 0,
    // One script for all but the chart, so that a tab left open across an upgrade keeps working.
    chunkSizeWarningLimit: 1200,
    reportCompressedSize: false,
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
