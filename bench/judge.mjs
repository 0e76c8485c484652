/** Prints a benchmark's figures. A miss is marked, and makes the exit status 1. */
export function judge(figures, isMet) {
  console.log(isMet ? figures : `${figures}: MISSED`);
  if (!isMet) process.exitCode = 1;
}
