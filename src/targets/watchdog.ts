import { createContext, Script } from 'node:vm';
import { memoize } from '../model/memo.js';
import type { Watchdog } from '../model/time-limit.js';

const CALL = new Script('work()');
/** Lets an idle machine use up the CPU time at the first try. */
const CLOCK_MARGIN = 1.1;

/**
 * A script's timeout is the one way to stop synchronous code, a regular expression included. It goes by the clock, so
 * work that got less than its CPU time, on a busy machine or in a suspended process, starts again with a later timeout.
 */
export const watchdog: Watchdog = (seconds, work) => {
  for (let clock = seconds * CLOCK_MARGIN; ; ) {
    const start = process.cpuUsage();
    const finished = runFor(clock, work);
    if (finished) return finished;
    const { user, system } = process.cpuUsage(start);
    const used = (user + system) / 1e6;
    if (used >= seconds) return undefined;
    clock *= Math.min(8, (1.5 * seconds) / used);
  }
};

const runFor: Watchdog = (seconds, work) => {
  const context = memoize(CALL, 'context', createContext);
  context.work = work;
  try {
    return { result: CALL.runInContext(context, { timeout: Math.ceil(seconds * 1000), displayErrors: false }) };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    context.work = undefined;
  }
};
