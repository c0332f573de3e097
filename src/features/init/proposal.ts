import type { Projection, Requirement, Selector } from '../../model/schemas/contract.js';

/** An entry of a contract, with the comment that explains it. */
export interface Noted<T> {
  value: T;
  note?: string;
}

/** One workload's output, in each run. */
export interface Runs<Output> {
  workload: string;
  outputs: [Output, ...Output[]];
}

export interface Masks {
  volatile: Noted<Selector>[];
  /** Written as comments: these look volatile, and were not. */
  suggested: Noted<Selector>[];
  warnings: string[];
}

export interface Promises {
  require: Noted<Requirement>[];
  digests: Selector[];
  instructions: Selector[];
  identity: Record<string, string>;
  /** Written as a comment, since only the maintainer knows the way back to what is omitted. */
  projection?: Projection;
}

export function allEqual(values: readonly unknown[]): boolean {
  return values.every((value) => value === values[0]);
}

/** A requirement for the workloads whose output meets it today. */
export function requiredIn(
  subject: Selector | { text: string },
  some: readonly Runs<unknown>[],
  all: readonly Runs<unknown>[],
): Requirement {
  if (some.length === all.length) return subject;
  const workloads = some.map(({ workload }) => workload);
  return typeof subject === 'object' && 'text' in subject ? { ...subject, workloads } : { path: subject, workloads };
}
