import type { RunOptions } from '../../model/options.js';
import { InvalidInput } from '../../model/problem.js';
import type { Selector } from '../../model/schemas/contract.js';
import { limitTimeWith } from '../../model/time-limit.js';
import { listCommits } from '../../project/commits.js';
import { openProject } from '../../project/project.js';
import { watchdog } from '../../targets/watchdog.js';
import { historyFromGolden, onlyCases, RECORD_FOLDERS } from './from-golden.js';
import type { History, HistoryEntry } from './result.js';
import { Watch } from './watch.js';

const LIVE_COMMITS = 50;

export interface HistoryOptions extends Pick<RunOptions, 'cwd' | 'root' | 'cases' | 'jobs' | 'onProgress'> {
  /** `TIP` or `FROM..TIP`; HEAD by default. */
  range?: string;
  /** Only the newest so many commits. With `live` and no start of the range, 50. */
  last?: number;
  paths?: readonly Selector[];
  spans?: readonly string[];
  /** Build and run each commit, in place of reading its golden files. */
  live?: boolean;
}

/** How the outputs changed from commit to commit. It writes nothing in the working tree, and nothing in .git. */
export async function history(options: HistoryOptions): Promise<History> {
  const { range = 'HEAD', paths = [], spans = [], live = false } = options;
  limitTimeWith(watchdog);
  const watch = new Watch(paths, spans);
  const commits = await (live ? fromRuns : fromGolden)(range, watch, options);
  return { version: 1, range, live, commits, warnings: watch.warnings() };
}

async function fromGolden(range: string, watch: Watch, options: HistoryOptions): Promise<HistoryEntry[]> {
  const { cwd = process.cwd(), root, last, cases = [] } = options;
  const project = openProject(cwd, root);
  const commits = await listCommits(project, { range, paths: RECORD_FOLDERS });
  const all = await collect(historyFromGolden(project, commits, watch), commits.length, options);
  const unmatched = cases.find((filter) => onlyCases(all, [filter]).every((entry) => entry.cases.length === 0));
  if (unmatched !== undefined)
    throw new InvalidInput(
      `No case that changed in ${range} matches "${unmatched}". Check its spelling, or start the range earlier.`,
    );
  const entries = cases.length > 0 ? onlyCases(all, cases) : all;
  // Only now is it known which commits count: one may change a lock alone, or another case.
  const shown = entries.filter((entry) => entry.cases.length + entry.migrations.length + entry.notes.length > 0);
  return last === undefined ? shown : shown.slice(-last);
}

async function fromRuns(range: string, watch: Watch, options: HistoryOptions): Promise<HistoryEntry[]> {
  const [{ loadSuite }, { withWorkspace }, { historyFromRuns }] = await Promise.all([
    import('../../pipeline/suite.js'),
    import('../../targets/workspace.js'),
    import('./from-runs.js'),
  ]);
  const { cwd, cases, jobs, last = range.includes('..') ? undefined : LIVE_COMMITS } = options;
  const suite = await loadSuite(options);
  const commits = await listCommits(suite.project, { range, most: last });
  return withWorkspace((workspace) =>
    collect(historyFromRuns(suite, commits, watch, { cwd, cases, jobs }, workspace), commits.length, options),
  );
}

async function collect(
  entries: AsyncIterable<HistoryEntry>,
  total: number,
  { onProgress }: HistoryOptions,
): Promise<HistoryEntry[]> {
  const done: HistoryEntry[] = [];
  onProgress?.(0, total);
  for await (const entry of entries) onProgress?.(done.push(entry), total);
  return done;
}
