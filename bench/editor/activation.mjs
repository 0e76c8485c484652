import { median } from 'simple-statistics';
import { judge } from '../judge.mjs';
import { support } from './editors.mjs';

const TARGET_RATIO = 0.25;
const STARTS = 3;

/** Times Lull's loading and activation against loading vscode-languageclient, in fresh hosts. */
export async function measureActivation({ lull, baseline }) {
  const samples = [];
  for (let start = 0; start < STARTS; start++) {
    samples.push({
      ...(await spentOnStart(lull, 'window')),
      ...(await spentOnStart(baseline, 'languageclient')),
    });
  }
  const [activation, deferred, client] = ['extension', 'window', 'languageclient'].map((file) =>
    median(samples.map((it) => it[file])),
  );
  const times = (ms) => `${ms.toFixed(1)} ms, ${(ms / client).toFixed(2)} times that`;
  console.log(`Loading vscode-languageclient: ${client.toFixed(1)} ms`);
  judge(
    `Loading and activation: ${times(activation)} (target ${TARGET_RATIO})`,
    activation / client <= TARGET_RATIO,
  );
  console.log(`  Put off until after activation, with the language client: ${times(deferred)}`);
}

/** A file loads cold only once in a process, so each sample takes a reload. */
async function spentOnStart(editor, lastFile) {
  await editor.evaluate(({ workspace }) => workspace.saveAll());
  await editor.reload();
  return support.until(`${lastFile}.js to load`, () =>
    editor.evaluate(({ extensions }, lastFile) => {
      const meter = extensions.getExtension('lull-bench.meter');
      return meter.isActive && lastFile in meter.exports.spentMs && meter.exports.spentMs;
    }, lastFile),
  );
}
