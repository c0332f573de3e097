const BAR_WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';

const isTerminal = (stream: NodeJS.WriteStream): boolean => stream.isTTY === true && process.env.TERM !== 'dumb';

export function wantsColor(): boolean {
  return isTerminal(process.stdout) && !process.env.NO_COLOR;
}

/** One line on stderr that redraws itself, and is gone when the work is done. On a terminal only. */
export function showProgress(done: number, total: number): void {
  if (!isTerminal(process.stderr)) return;
  const filled = Math.round((BAR_WIDTH * done) / Math.max(1, total));
  process.stderr.write(
    CLEAR_LINE + (done < total ? `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${done}/${total}` : ''),
  );
}

/** For work that takes minutes: where there is no terminal, as in a CI log, a line for each step. */
export function logProgress(done: number, total: number): void {
  if (isTerminal(process.stderr)) showProgress(done, total);
  else if (done > 0) process.stderr.write(`${done}/${total} done\n`);
}
