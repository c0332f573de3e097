import Accept from './accept.js';
import Audit from './audit.js';
import Check from './check.js';
import Diff from './diff.js';
import Explain from './explain.js';
import History from './history.js';
import Init from './init.js';
import Migrate from './migrate.js';
import Report from './report.js';
import Trial from './trial.js';
import Update from './update.js';

/** oclif reads this map. Each command loads the code that it needs only when it runs. */
export const COMMANDS = {
  accept: Accept,
  audit: Audit,
  check: Check,
  diff: Diff,
  explain: Explain,
  history: History,
  init: Init,
  migrate: Migrate,
  report: Report,
  trial: Trial,
  update: Update,
};
