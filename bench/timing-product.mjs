import { build } from 'esbuild';
import { fileURLToPath } from 'node:url';

// Node 20 cannot import TypeScript, so the product's own modules are bundled in memory.
const { outputFiles } = await build({
  stdin: {
    contents: `
      export * from './gym/timing-benchmark';
      export * from './gym/typing-trace';
      export { DEFAULT_AGENT_SETTINGS } from './contract/settings';
      export { BadInput } from './contract/bad-input';`,
    resolveDir: fileURLToPath(new URL('../src', import.meta.url)),
  },
  bundle: true,
  platform: 'node',
  format: 'esm',
  write: false,
});

export default await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`
);
