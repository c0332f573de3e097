import { createContext, Script } from 'node:vm';
import { memoize } from '../model/memo.js';
import type { Watchdog } from '../model/time-limit.js';

const CALL = new Script('work()');

/** A script's timeout is the one way to stop synchronous code, a regular expression included. */
export const watchdog: Watchdog = (seconds, work) => {
  const context = memoize(CALL, 'context', createContext);
  context.work = work;
  try {
    return { result: CALL.runInContext(context, { timeout: seconds * 1000, displayErrors: false }) };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    context.work = undefined;
  }
};
