import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

// Node 20 cannot import TypeScript, so the product's own modules are bundled first.
const folder = mkdtempSync(join(tmpdir(), 'lull-bench-'));
const outfile = join(folder, 'product.cjs');
await build({
  stdin: {
    contents: `
      export { runBenchmark } from './gym/repair/benchmark';
      export { FAULTS } from './gym/repair/plant';
      export { tableOf } from './gym/repair/score';
      export { openAiModel } from './tools/model';
      export { loadPrompts } from './tools/prompts';
      export { BadInput } from './contract/bad-input';`,
    resolveDir: fileURLToPath(new URL('../src', import.meta.url)),
  },
  bundle: true,
  platform: 'node',
  outfile,
});
const product = createRequire(import.meta.url)(outfile);
rmSync(folder, { recursive: true });

export default product;
