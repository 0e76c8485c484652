import { writeFiles } from '../../scripts/lib/project.mjs';
import { inEach } from './editors.mjs';

const SAMPLE_MICROSECONDS = 250;

/** Profiles each extension host during `work`, into FOLDER/LABEL-EDITOR.cpuprofile. */
export async function profile(editors, folder, label, work) {
  await inEach(editors, async (editor) => {
    await post(editor, 'Profiler.enable');
    await post(editor, 'Profiler.setSamplingInterval', { interval: SAMPLE_MICROSECONDS });
    await post(editor, 'Profiler.start');
  });
  await work();
  await inEach(editors, async (editor, name) => {
    const { profile } = await post(editor, 'Profiler.stop');
    writeFiles(folder, { [`${label}-${name}.cpuprofile`]: JSON.stringify(profile) });
  });
}

function post(editor, ...message) {
  return editor.evaluate((_, message) => {
    if (!globalThis.profiler) {
      globalThis.profiler = new (process.getBuiltinModule('inspector/promises').Session)();
      globalThis.profiler.connect();
    }
    return globalThis.profiler.post(...message);
  }, message);
}
