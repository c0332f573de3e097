import type { Migration } from '../../model/schemas/migration.js';
import type { Finding, Problem } from '../../model/schemas/report.js';
import type { Sizes } from '../../model/sizes.js';
import type { Verdict } from '../../model/verdict.js';
import type { Commit } from '../../project/commits.js';

/** What `contract history --json` prints. Fields may be added within a version. */
export interface History {
  version: 1;
  range: string;
  live: boolean;
  /** Oldest first. */
  commits: HistoryEntry[];
  warnings: Problem[];
}

export interface HistoryEntry {
  commit: string;
  date: string;
  subject: string;
  /** With --live, if there is an earlier commit to compare with. `invalid` if it does not build. */
  verdict?: Verdict;
  /** With --live: all but the notes. */
  findings?: (Finding & { case?: string })[];
  /** Those whose output it changed; with --live, all. */
  cases: CaseStep[];
  migrations: Pick<Migration, 'id' | 'reason' | 'cases'>[];
  lost: Sighting[];
  /** What came back, or came for the first time. */
  gained: Sighting[];
  /** What stands in the way, such as a build that fails, and what else happened, such as a rename. */
  notes: string[];
}

export interface SizeStep {
  /** Null if it is new. */
  before: Sizes | null;
  /** Null if it is gone, or did not finish. */
  sizes: Sizes | null;
}

export interface CaseStep extends SizeStep {
  id: string;
  renamedFrom?: string;
  /** Without --live: stderr and the files, where they changed. */
  outputs?: (SizeStep & { output: string })[];
}

/** A `--path` or a `--span` in one output of a case. */
export interface Sighting {
  case: string;
  /** If it is not stdout. */
  output?: string;
  path?: string;
  span?: string;
}

export function entryFor({ hash, date, subject, isCutOff }: Commit): HistoryEntry {
  const notes = isCutOff
    ? ['This clone is shallow, and has nothing before this commit. Run `git fetch --unshallow` for the rest.']
    : [];
  return { commit: hash, date, subject, cases: [], migrations: [], lost: [], gained: [], notes };
}

export function noteOf({ message, file }: Problem): string {
  return file ? `${file}: ${message}` : message;
}

export const shortHash = (commit: string): string => commit.slice(0, 7);
