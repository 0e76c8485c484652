import { dirname, relative, sep } from 'node:path';
import type { Place } from '../../contract/help';
import { splitLines } from '../../text/lines';
import { pathBelow, pathOf } from '../../tools/git/disk';
import { mayShare } from '../../tools/privacy';
import { redact } from '../../tools/secrets';
import type { Workspace } from '../../tools/workspace';
import { declarationsFor } from './related';
import { clip, windowAround } from './text';

/** About 1,000 tokens for the code at hand, and 300 for each declaration that it uses. */
const MAIN_BYTES = 3000;
export const SIDE_BYTES = 900;
/** Four excerpts are what a 4k context holds beside the rest of a request. */
const MAX_EXCERPTS = 4;

export interface Excerpt {
  /** The line that it is about. */
  place: Place;
  name: string;
  /** The whole file's lines, credentials and all. They never go into a prompt. */
  lines: string[];
  first: number;
  end: number;
  /** What the model sees. */
  shown: string;
}

/** The code that one job shows a model. It takes in nothing that may not be shared. */
export class Scene {
  readonly excerpts: Excerpt[] = [];
  private base: string | undefined;

  constructor(private readonly workspace: Workspace) {}

  /** Where the names of files start from: the workspace folder of the first file named. */
  get folder(): string {
    return this.base ?? this.workspace.folders()[0] ?? '';
  }

  /** The file's name for a model. Undefined if not even that may be shared. */
  async nameOf(uri: string): Promise<string | undefined> {
    const path = pathOf(uri);
    if (path === undefined || !(await mayShare(uri, this.workspace))) return undefined;
    this.base ??= this.workspace.folders().find((it) => pathBelow(it, path)) ?? dirname(path);
    return relative(this.base, path).split(sep).join('/');
  }

  /** Adds the code around a line, and the declarations elsewhere of the names on it. */
  async focus(uri: string, line: number): Promise<Excerpt | undefined> {
    const main = await this.add(uri, line, MAIN_BYTES);
    if (!main) return undefined;
    for (const it of await declarationsFor(main, this.workspace)) {
      await this.add(it.uri, it.line, SIDE_BYTES);
    }
    return main;
  }

  async add(uri: string, wanted: number, maxBytes: number): Promise<Excerpt | undefined> {
    const covering = this.excerpts.find(
      (it) => it.place.uri === uri && it.first <= wanted && wanted < it.end,
    );
    if (covering || this.excerpts.length >= MAX_EXCERPTS) return covering;
    const name = await this.nameOf(uri);
    const text = name && (await this.workspace.read(uri));
    if (name === undefined || text === undefined) return undefined;
    // The whole file is redacted before it is cut: a key may span the edge of the excerpt.
    const [lines, safe] = [splitLines(text), splitLines(redact(text))];
    const line = Math.min(wanted, lines.length - 1);
    const [first, end] = windowAround(safe, line, maxBytes);
    const shown = clip(safe.slice(first, end).join('\n'), maxBytes);
    const place = { uri, line, lineText: lines[line] ?? '' };
    const excerpt = { place, name, lines, first, end, shown };
    this.excerpts.push(excerpt);
    return excerpt;
  }

  /** The excerpt's own line as a model may see it. */
  static lineOf({ shown, place, first }: Excerpt): string {
    return shown.split('\n')[place.line - first]?.trim() ?? '';
  }

  code(): string {
    return this.excerpts.map((it) => `File ${it.name}:\n\`\`\`\n${it.shown}\n\`\`\``).join('\n\n');
  }

  /** Whether any excerpt no longer stands in its file. Edits elsewhere do not count. */
  async hasChanged(): Promise<boolean> {
    for (const { place, lines, first, end } of this.excerpts) {
      const now = splitLines((await this.workspace.read(place.uri)) ?? '').join('\n');
      if (!now.includes(lines.slice(first, end).join('\n'))) return true;
    }
    return false;
  }
}
