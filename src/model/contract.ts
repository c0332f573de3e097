import { LIMITS } from './limits.js';
import type { Limit, Projection, Requirement, Selector, WrittenContract } from './schemas/contract.js';
import { canonicalJson } from './value.js';

/** The keys of a contract that say how its output is read. */
export type Reading = Pick<WrittenContract, 'format' | 'header' | 'delimiter' | 'decode'>;
export type FormatOptions = Pick<Reading, 'header' | 'delimiter'>;

/** Those keys alone, each in one spelling. */
export function readingOf({ format, header, delimiter, decode }: Reading): Reading {
  return {
    format,
    ...(header === false && { header }),
    ...(delimiter !== undefined && { delimiter }),
    ...(decode && Object.keys(decode).length > 0 && { decode }),
  };
}

/** The promises that are plain lists of selectors. */
export const SELECTOR_KEYS = ['digests', 'facts', 'forms', 'ordered', 'inputSchemas', 'instructions'] as const;

/** Every key that lists promises. */
export const PROMISE_KEYS = ['require', ...SELECTOR_KEYS, 'obligations', 'projections'] as const;

/** The workload of a contract that names none: an empty folder. */
export const DEFAULT_WORKLOAD = 'default';

type WithoutDefault =
  | Exclude<keyof Reading, 'format'>
  | 'consumer'
  | 'inventory'
  | 'owner'
  | 'reader'
  | 'renamedFrom'
  | 'schema'
  | 'stderr'
  | 'stdin'
  | 'protocol'
  | 'request'
  | 'params'
  | 'call'
  | 'arguments';

/** A contract with `_defaults.yaml` merged, its schema inlined and every default filled in. */
export type Contract = Required<Omit<WrittenContract, WithoutDefault>> & Pick<WrittenContract, WithoutDefault>;

export function withDefaults(written: WrittenContract): Contract {
  return {
    version: 1,
    args: [],
    exit: 0,
    require: [],
    digests: [],
    facts: [],
    forms: [],
    ordered: [],
    inputSchemas: [],
    instructions: [],
    obligations: [],
    projections: [],
    identity: {},
    volatile: [],
    redact: [],
    rules: {},
    env: {},
    passEnv: [],
    timeout: 60,
    maxOutput: LIMITS.outputBytes,
    tokenizer: 'o200k_base',
    build: [],
    files: {},
    fixedPath: false,
    save: {},
    after: [],
    ...written,
    workloads: written.workloads?.length ? written.workloads : [DEFAULT_WORKLOAD],
    budget: { growth: { percent: 1, tokens: 16 }, ...written.budget },
  };
}

export function limitFor(limit: Limit, workload: string): number | undefined {
  return typeof limit === 'number' ? limit : limit[workload];
}

export function exitFor({ exit }: Pick<Contract, 'exit'>, workload: string): number {
  return limitFor(exit, workload) ?? 0;
}

/** Whether a case is an error path, on which stdout may be empty whatever its format. */
export function mayBeSilent(contract: Pick<Contract, 'exit' | 'stderr'>, workload: string): boolean {
  return exitFor(contract, workload) !== 0 && (typeof contract.exit === 'object' || contract.stderr !== undefined);
}

/** How a selector or a required text is written in a finding's `path`. */
export function labelOf(selector: RequiredSubject): string {
  if (typeof selector === 'string') return selector;
  if ('section' in selector) return `{section: ${selector.section}}`;
  return 'pattern' in selector ? `{pattern: ${selector.pattern}}` : `{text: ${selector.text}}`;
}

/** What an entry of `require` is about. */
export type RequiredSubject = Selector | { text: string };

/** The subject that `labelOf` wrote this way. */
export function subjectOfLabel(label: string): RequiredSubject {
  const [, kind, value] = /^\{(section|pattern|text): (.*)\}$/s.exec(label) ?? [];
  return kind ? ({ [kind]: value } as RequiredSubject) : label;
}

export const isRequiredText = (subject: RequiredSubject): subject is { text: string } =>
  typeof subject === 'object' && 'text' in subject;

export const isPattern = (selector: Selector): selector is { pattern: string } =>
  typeof selector === 'object' && 'pattern' in selector;

export const isSection = (selector: Selector): selector is { section: string } =>
  typeof selector === 'object' && 'section' in selector;

export function subjectOf(requirement: Requirement): RequiredSubject {
  return typeof requirement === 'object' && 'path' in requirement ? requirement.path : requirement;
}

export function isAbsence(requirement: Requirement): requirement is Requirement & { path: Selector; absent: true } {
  return typeof requirement === 'object' && 'absent' in requirement;
}

export function appliesTo(requirement: Requirement, workload: string): boolean {
  if (typeof requirement === 'string' || !('workloads' in requirement)) return true;
  return requirement.workloads?.includes(workload) ?? true;
}

/** The entries of `require` that say what must be there in a workload's output. */
export function requirementsFor({ require }: Pick<Contract, 'require'>, workload: string): Requirement[] {
  return require.filter((entry) => !isAbsence(entry) && appliesTo(entry, workload));
}

/** A `require` entry that compares with another contract's output. */
export type Agreement = Requirement & { path: Selector; sameIn: string; as?: Selector };

/** Without a workload, those of all. */
export function agreementsOf({ require }: Pick<Contract, 'require'>, workload?: string): Agreement[] {
  return require
    .filter((entry): entry is Agreement => typeof entry === 'object' && 'sameIn' in entry)
    .filter((entry) => workload === undefined || appliesTo(entry, workload));
}

/** Names one entry of a contract, so that a finding can point to its line and to its removal. */
export function promiseId(key: keyof Contract, entry: unknown): string {
  return `${key} ${canonicalJson(entry)}`;
}

/** The name of a projection's detail output; equal for two that run the same command. */
export function detailKey({ detail }: Projection): string {
  // No file's name starts with a slash.
  return `/detail ${canonicalJson([detail.append, detail.args, detail.from])}`;
}

/** How a projection's detail output is read. */
export function detailReading({ detail }: Projection, view: Reading): Reading {
  return detail.format && detail.format !== view.format ? { format: detail.format } : readingOf(view);
}
