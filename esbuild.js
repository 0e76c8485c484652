const esbuild = require('esbuild');
const { version } = require('./package.json');

const shared = {
  bundle: true,
  minify: true,
  outdir: 'dist',
  logLevel: 'warning',
  absWorkingDir: __dirname,
  define: { LULL_VERSION: JSON.stringify(version) },
};
const node = { ...shared, platform: 'node', target: 'node20', format: 'cjs' };

const builds = [
  {
    ...node,
    // The window is its own file, so that activation does not pay for the language client.
    entryPoints: {
      extension: 'src/editor/extension.ts',
      window: 'src/editor/window.ts',
      engine: 'src/engine/main.ts',
    },
    external: ['vscode', './window.js'],
    // The editor gives its API to what is loaded with require().
    supported: { 'dynamic-import': false },
  },
  { ...node, entryPoints: { cli: 'src/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } },
  {
    ...shared,
    platform: 'browser',
    entryPoints: ['src/views/*.tsx'],
  },
];

Promise.all(builds.map((options) => esbuild.build(options))).catch(() => {
  // esbuild has printed the cause.
  process.exitCode = 1;
});
