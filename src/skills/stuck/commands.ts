import type { RunEnded } from '../skill';

/** Programs whose failure is an answer, or has nothing to do with the developer's code. */
const TRIVIAL = new Set(
  (
    '[ [[ ack ag cat cd chdir chmod clear cls cmp code command cp diff dir du echo ' +
    'egrep exit export false fd fgrep file find findstr get-childitem get-content git grep head ' +
    'history kill killall less ll ln ls lsof man mkdir more mv nano open pgrep ping pkill popd ' +
    'printf ps pushd pwd rg rm rmdir scp select-string set-location sleep sort ssh stat tail test ' +
    'touch tree true type vi vim wc where whereis which'
  ).split(' '),
);

/** What POSIX shells and cmd.exe give for a program that is missing or cannot be run. */
const NOT_RUN_CODES = [126, 127, 9009];
const NOT_FOUND = /is not recognized as (?:an internal|(?:the|a) name of a cmdlet)/;

/** Whether the command line only looks around or moves files. */
export function isTrivial(command: string): boolean {
  const unquoted = command.replace(/"[^"]*"|'[^']*'/g, (it) => it.replace(/[^\w./\\]/g, ''));
  return unquoted.split(/&&|\|\||[;\n]/).every((pipeline) => {
    // A pipeline's exit status is that of its last program.
    const words = (pipeline.split('|').at(-1) ?? '').trim().split(/\s+/);
    const [program = '', verb] = words.filter((it) => !/^(?:\w+=.*|sudo|time|env|&)$/.test(it));
    const name = program.replace(/^\/(?:usr\/)?bin\/|\.exe$/gi, '').toLowerCase();
    // A commit runs the project's own hooks.
    return name === '' || (TRIVIAL.has(name) && !(name === 'git' && verb === 'commit'));
  });
}

/** The command without its program's folder, and without what only launches the program. */
export function gistOf(command: string): string {
  return command
    .trim()
    .replace(/^[^\s"'=]*[/\\](?=\S)/, '')
    .replace(/^(?:(?:npx|(?:uv|poetry) run|python[\d.]*(?:\.exe)? -m) +(?!-))+/, '');
}

export function wasNotFound({ exitCode, output }: RunEnded): boolean {
  return NOT_RUN_CODES.includes(exitCode ?? 0) || NOT_FOUND.test(output);
}
