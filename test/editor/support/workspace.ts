import { join } from 'node:path';
import { createDemo } from '../../../scripts/lib/demo.mjs';
import { createRepository, writeFiles } from '../../../scripts/lib/project.mjs';

/** Contents by relative path. */
export type Files = Record<string, string | Uint8Array>;

export interface WorkspaceOptions {
  files?: Files;
  /** `true` commits `files`. A list is the history, one commit each, with `files` uncommitted. */
  git?: boolean | Files[];
  /** Starts from the repository that `npm start` opens. */
  demo?: boolean;
  /** More folders, by name, beside the first. They make it a multi-root workspace. */
  folders?: Record<string, Files>;
}

/** Gives the first folder, and the `target` that the editor is to open. */
export async function createWorkspace(scratch: string, options: WorkspaceOptions) {
  const { files = {}, git = false, demo = false, folders } = options;
  const name = demo ? 'bookshop' : 'project';
  const workspace = join(scratch, name);
  if (demo) await createDemo(workspace);
  if (git) {
    const history = git === true ? [files] : git;
    const commits = history.map((each, index) => ({ message: `Commit ${index + 1}`, files: each }));
    await createRepository(workspace, commits);
  }
  writeFiles(workspace, files);
  if (!folders) return { workspace, target: workspace };

  for (const [folder, each] of Object.entries(folders)) writeFiles(join(scratch, folder), each);
  const roots = [name, ...Object.keys(folders)].map((path) => ({ path }));
  writeFiles(scratch, { 'test.code-workspace': JSON.stringify({ folders: roots }) });
  return { workspace, target: join(scratch, 'test.code-workspace') };
}
