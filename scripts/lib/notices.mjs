import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';

const PACKAGE = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|notice|copying)(?!.*\.[cm]?[jt]s$)/i;
const RULE = `\n\n${'='.repeat(80)}\n\n`;

/** The licences of the packages whose code is in the bundles, by esbuild's metafiles. */
export function noticesFor(metafiles, root) {
  // Many packages have one text, which is given once.
  const titlesByText = new Map();
  for (const [folder, inner] of bundledPackages(metafiles)) {
    const manifest = JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
    const title = `${manifest.name} ${manifest.version} (${manifest.license ?? 'see below'})`;
    const texts = [...inner].sort().flatMap((it) => licencesIn(join(root, it)));
    const text = texts.join('\n\n') || declaredLicence(manifest);
    titlesByText.set(text, new Set(titlesByText.get(text)).add(title));
  }
  // In the order of their texts, like licences stand together, and the package is 4 KB smaller.
  const sections = [...titlesByText.keys()]
    .sort()
    .map((text) => `${[...titlesByText.get(text)].sort().join('\n')}\n\n${text}`);
  return `${["Lull's bundles hold code from these packages.", ...sections].join(RULE)}\n`;
}

/** Each package's folder, with the folders above its bundled files: vendored code has its own licence. */
function bundledPackages(metafiles) {
  const packages = new Map();
  const outputs = metafiles.flatMap((it) => Object.values(it.outputs));
  for (const [path, { bytesInOutput }] of outputs.flatMap((it) => Object.entries(it.inputs))) {
    const [folder] = PACKAGE.exec(path) ?? [];
    if (!folder || bytesInOutput === 0 || path.startsWith('(disabled):')) continue;
    const inner = packages.get(folder) ?? new Set([folder]);
    for (let at = posix.dirname(path); at.length > folder.length; at = posix.dirname(at)) {
      inner.add(at);
    }
    packages.set(folder, inner);
  }
  return packages;
}

function licencesIn(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((it) => it.isFile() && LICENCE_FILE.test(it.name))
    .map((it) => readFileSync(join(folder, it.name), 'utf8').replaceAll('\r\n', '\n').trim());
}

function declaredLicence({ name, license, author }) {
  if (!license) throw new Error(`${name} is bundled, but has no licence.`);
  const by = author ? `, and the author ${author.name ?? author}` : '';
  return `The package has no licence file. Its manifest names the licence ${license}${by}.`;
}
