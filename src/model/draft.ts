import { type Location, type LocationTree, treeOf } from './location.js';
import type { Severity } from './rule.js';
import type { Finding } from './schemas/report.js';
import type { Value } from './value.js';

export interface Range {
  start: number;
  end: number;
}

/** A finding before severity, precedence, waivers and collapsing. */
export interface Draft extends Omit<Finding, 'severity' | 'migration' | 'path'> {
  /** Where in a JSON output; in the baseline's coordinates when the baseline has the place. */
  location?: Location;
  /** Stands in for `location` where there is none. The whole output by default. */
  path?: string;
  /** Set only by a rule that could not be sure, to stay below the rule's severity. */
  atMost?: Severity;
  /** What this finding accounts for in the baseline, so that the review rules leave it alone. */
  explains?: { subtree?: Location; itemsOf?: Location; orderOf?: Location; ranges?: Range[] };
  /** The `promiseId` or the key of what was broken, which leads to the contract's line. */
  promise?: string;
  /** The promises that a migration may drop once it waives this finding. */
  retires?: string[];
  /** The candidate's value there, for a migration's `to` and `restatedAs`. */
  found?: Value;
  /** The items, matches or lines that are gone from this place, and all that it had, for a migration's `items`. */
  lost?: { items: Value[]; among: Value[] };
  /** What sort of thing the value is now, for a migration's `became`. Unlike `found`, it is alike in many items. */
  became?: string;
  /** Where the value seems to be now, for a migration's `movedTo`. */
  movedTo?: string;
  /** For `budget.each`: the selector whose limit it passes. */
  selector?: string;
  /** For a schema: the JSON Pointer of the keyword that is not met. */
  keyword?: string;
  /** Why no migration can waive it as it stands. */
  blocked?: string;
  /** A change that no promise covers; a failure that explains its place makes it needless. */
  isUncovered?: boolean;
  /** Found in a projection's detail output. */
  inDetail?: boolean;
}

/** A draft as a rule's check returns it. The judge adds the rule's id. */
export type Violation = Omit<Draft, 'rule'>;

export interface Rated extends Draft {
  severity: Severity;
  migration: string | null;
}

/** The places of one kind that these findings account for. */
export function explainedBy(
  findings: readonly Pick<Draft, 'explains'>[],
  kind: 'subtree' | 'itemsOf' | 'orderOf',
): LocationTree<true> {
  return treeOf(findings.flatMap(({ explains }) => (explains?.[kind] ? [explains[kind]] : [])));
}
