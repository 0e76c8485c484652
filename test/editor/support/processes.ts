import { IS_WINDOWS, run } from '../../../scripts/lib/programs.mjs';

const LIST_COMMAND = IS_WINDOWS
  ? [
      ...['powershell', '-NoProfile', '-Command'],
      'Get-CimInstance Win32_Process | % { $_.ProcessId, $_.ParentProcessId, $_.CommandLine -join [char]32 }',
    ]
  : ['ps', '-A', '-ww', '-o', 'pid=,ppid=,args='];

/** The processes that this one started. */
export async function childrenOf(parentPid: number) {
  const listing: string = await run(LIST_COMMAND);
  return [...listing.matchAll(/^ *(\d+) +(\d+) +(.*)$/gm)]
    .filter((match) => Number(match[2]) === parentPid)
    .map((match) => ({ pid: Number(match[1]), commandLine: match[3]! }));
}
