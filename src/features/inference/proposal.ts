import type { RequiredSubject } from '../../model/contract.js';
import { isRequiredText } from '../../model/contract.js';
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
  facts: Selector[];
  forms: Selector[];
  ordered: Noted<Selector>[];
  inputSchemas?: string[];
  digests: Selector[];
  instructions: Selector[];
  identity: Record<string, string>;
  /** Written as a comment, since only the maintainer knows the way back to what is omitted. */
  projection?: Projection;
}

export function allEqual(values: readonly unknown[]): boolean {
  return values.every((value) => value === values[0]);
}

/** What is empty in every run must stay so. `path` selects its content. */
export function emptiness<Output>(
  path: string,
  samples: Runs<Output>[],
  isBlank: (output: Output) => boolean,
): Noted<Requirement>[] {
  const blank = samples.filter(({ outputs }) => outputs.every(isBlank)).map(({ workload }) => workload);
  const workloads = blank.length < samples.length ? blank : undefined;
  return blank.length > 0 ? [{ value: { path, absent: true, workloads }, note: 'empty today' }] : [];
}

/** A requirement for the workloads whose output meets it today. */
export function requiredIn(
  subject: RequiredSubject,
  some: readonly Runs<unknown>[],
  all: readonly Runs<unknown>[],
): Requirement {
  if (some.length === all.length) return subject;
  const workloads = some.map(({ workload }) => workload);
  return isRequiredText(subject) ? { ...subject, workloads } : { path: subject, workloads };
}
