import type { Contract } from '../../model/contract.js';
import type { Draft, Rated, Violation } from '../../model/draft.js';
import type { RuleId, Severity } from '../../model/rule.js';
import type { Finding } from '../../model/schemas/report.js';
import type { Snapshot } from '../../model/snapshot.js';
import type { CaseRuns, Comparison } from './comparison.js';

/**
 * When a rule runs, in order: each check is optional. A rule about the contract, the baseline or a migration has
 * none, and exports a function that the pipeline calls.
 */
export interface Checks {
  /** The process did not end by itself. Nothing else is checked. */
  onAbort(candidate: Snapshot): Violation[];
  /** Before the output is decoded. */
  onRun(run: CaseRuns): Violation[];
  /** For each decoded output, with or without a baseline. */
  onOutput(comparison: Comparison): Violation[] | Promise<Violation[]>;
  /** For a decoded output that differs from its baseline. */
  onChange(comparison: Required<Comparison>): Violation[] | Promise<Violation[]>;
  /** Then, for a broad promise, which leaves out what a narrower one has reported in `earlier`. */
  onUnexplained(comparison: Required<Comparison>, earlier: Rated[]): Violation[];
  /** Last, for the changes that no finding in `earlier` accounts for. */
  onRemainder(comparison: Required<Comparison>, earlier: Draft[]): Violation[];
  /** With the working contract alone, whose ceilings a migration may raise. */
  onSize(run: CaseRuns): Violation[];
}

export interface Rule<Id extends string = RuleId> extends Partial<Checks> {
  id: Id;
  severity: Severity;
  /** The field by which a migration's entry names a finding. `rule`: the id is enough. */
  waivedBy: 'path' | 'span' | 'id' | 'key' | 'upTo' | 'rule' | 'never';
  /** The contract key whose limit it enforces. */
  limit?: `budget.${keyof Contract['budget']}`;
  /** What changed may change again, so `migrate` writes the finding's `found` as the entry's `to`. */
  isPinned?: true;
  /** It guards the gate itself, so a contract's `rules` cannot change it. */
  isFixed?: true;
  /** The lowest severity that `rules` may give it; by default `off`. */
  mildest?: 'review';
  /** Its finding leaves the content unchecked, so it never counts for less than `review`. */
  isBlocking?: true;
  /** No migration waives it, but `accept` makes the edit that it asks for. */
  isMendedByEditing?: true;
  /** Its findings lie at a list, which a migration may also name as `$.list[*]`. */
  isAboutList?: true;
  /** Recording mends it, so all its findings have one cause. */
  isMendedByRecording?: true;
  /** One edit breaks it for many members of an object, so its findings there have one cause. */
  isAboutSiblings?: true;
  /** Whether a finding says that something else stands in place of the output, which explains the case's others. */
  replacesOutput?(finding: Pick<Finding, 'before'>): boolean;
  /** Its evidence is prose, which a report compares word by word. */
  isAboutWords?: true;
  /** Whether a finding's `location` is the candidate's. By default it is the baseline's, if there is one. */
  liesInCandidate?(finding: Violation): boolean;
  /** What tells two findings at one place apart. By default `before`, except that a JSON value has only one. */
  distinctBy?: 'before' | 'message' | 'path';
}

export function severityOf({ id, severity }: Rule, { rules }: Pick<Contract, 'rules'>): Severity | 'off' {
  return rules[id] ?? severity;
}
