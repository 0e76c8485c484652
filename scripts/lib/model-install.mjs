import { createWriteStream, existsSync, mkdirSync, renameSync } from 'node:fs';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import lockfile from 'proper-lockfile';
import { convertToGguf, SOURCE_FILES } from './gguf.mjs';
import { cacheFolder } from './profile.mjs';
import { findOnPath, IS_WINDOWS, isProgram, run, runVisibly } from './programs.mjs';
import { SetupError } from './script.mjs';

const LLAMA_BUILD = '9222';

// Written last. A folder without it is an interrupted install.
const COMPLETE = '.complete';

// Ten minutes, for another run that is fetching into the same cache.
const LOCK_RETRIES = { retries: 600, factor: 1, minTimeout: 1000 };

// The conversion blocks this process, which meanwhile cannot refresh its lock.
const LOCK_STALE_MS = 120_000;

// Enough for 300 MB on a slow line, and it ends a download that has stalled.
const DOWNLOAD_LIMIT_MS = 10 * 60_000;

/** The hub answered, and will not give the model. */
export class DownloadRefused extends SetupError {}

/** Installs llama.cpp from conda-forge into the cache, and gives the path of its server. */
export async function fetchLlamaServer() {
  const serverIn = (prefix) =>
    join(prefix, IS_WINDOWS ? 'Library/bin/llama-server.exe' : 'bin/llama-server');
  const prefix = await cached(`llama.cpp-${LLAMA_BUILD}`, async (prefix) => {
    const named = [process.env.MAMBA_EXE, process.env.CONDA_EXE];
    const installer = [...findOnPath('micromamba', 'mamba', 'conda'), ...named].find(isProgram);
    if (!installer) throw new SetupError('Install micromamba, mamba or conda, to fetch llama.cpp.');
    console.log(`Fetching llama.cpp ${LLAMA_BUILD} from conda-forge into ${prefix}.`);
    // The builds for graphics cards bring gigabytes of libraries.
    const build = process.platform === 'darwin' ? '' : '=cpu*';
    await runVisibly([
      ...[installer, 'create', '--yes', '--quiet', '--prefix', prefix],
      ...['--override-channels', '--channel', 'conda-forge', `llama.cpp=${LLAMA_BUILD}${build}`],
    ]);
  });
  return serverIn(prefix);
}

/** Fetches a SmolLM2 model by its name on Hugging Face, and gives the path of an 8-bit GGUF file. */
export async function fetchModel(name, server) {
  const folder = await cached(name.replaceAll('/', '--'), async (folder) => {
    console.log(`Fetching ${name} into ${folder}.`);
    const source = join(folder, 'source');
    mkdirSync(source, { recursive: true });
    for (const file of SOURCE_FILES) await download(name, file, join(source, file));
    const [full, small] = [join(source, 'full.gguf'), join(source, 'small.gguf')];
    convertToGguf(source, full);
    await run([server.replace(/server(?=(\.exe)?$)/, 'quantize'), full, small, 'Q8_0', '1']);
    renameSync(small, join(folder, 'model.gguf'));
    rmSync(source, { recursive: true });
  });
  return join(folder, 'model.gguf');
}

async function download(name, file, target) {
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  try {
    const signal = AbortSignal.timeout(DOWNLOAD_LIMIT_MS);
    const response = await fetch(`${hub}/${name}/resolve/main/${file}`, { signal });
    if ([401, 403, 404].includes(response.status)) {
      throw new DownloadRefused(`The download of ${name} was refused (HTTP ${response.status}).`);
    }
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    await pipeline(response.body, createWriteStream(target));
  } catch (error) {
    if (error instanceof DownloadRefused) throw error;
    const cause = (error.cause ?? error).message;
    throw new SetupError(`${file} of ${name} could not be fetched: ${cause}`);
  }
}

/** A folder of the cache, which `fill` makes unless it is complete. */
async function cached(name, fill) {
  const folder = join(cacheFolder(), name);
  if (existsSync(join(folder, COMPLETE))) return folder;
  mkdirSync(cacheFolder(), { recursive: true });
  const release = await lockfile.lock(folder, {
    realpath: false,
    retries: LOCK_RETRIES,
    stale: LOCK_STALE_MS,
  });
  try {
    if (existsSync(join(folder, COMPLETE))) return folder;
    rmSync(folder, { recursive: true, force: true });
    await fill(folder);
    writeFileSync(join(folder, COMPLETE), '');
    return folder;
  } finally {
    await release();
  }
}
