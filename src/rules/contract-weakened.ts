import { type Contract, promiseId, severityOf } from '../model/contract.js';
import type { Draft } from '../model/draft.js';
import { RULE_IDS, SEVERITY_RANK } from '../model/rule.js';
import type { Metric } from '../model/sizes.js';
import { canonicalJson } from '../model/value.js';
import { clip } from '../model/wording.js';
import { budgetEdits } from './weakened-budget.js';
import { keepsDigest, keepsObligation, keepsProjection, keepsRequirement, keepsSelector } from './weakened-promises.js';
import { onlyTightens } from './weakened-schema.js';

export interface Weakening extends Draft {
  key: string;
  /** A migration that waives a finding which retires this promise covers the edit too. */
  dropped?: string;
  /** So does a budget entry whose `upTo` allows this. */
  raise?: { metric: Metric; by: number };
  /** The one workload that it concerns, whose case a migration must name. */
  workload?: string;
}

export interface ContractEdit {
  before: Contract;
  after: Contract;
  /** The `promiseId` of each added mask that hides something in the baseline's outputs. */
  hidingMasks: ReadonlySet<string>;
  editedWorkloads: ReadonlySet<string>;
  /** The `promiseId` of each old promise whose selector matched nothing, so that dropping it gives nothing up. */
  idlePromises?: ReadonlySet<string>;
}

export type Edit = Pick<Weakening, 'message'> & Partial<Weakening>;

type Judge = (edit: ContractEdit, key: keyof Contract) => Edit[];

export const shown = (value: unknown): string => clip(JSON.stringify(value) ?? 'nothing', 300);

const safe: Judge = () => [];

const pinned: Judge = ({ before, after }, key) => {
  if (canonicalJson(before[key]) === canonicalJson(after[key])) return [];
  return [
    {
      message: `\`${key}\` was edited, which changes what is checked.`,
      before: shown(before[key]),
      after: shown(after[key]),
      dropped: key,
    },
  ];
};

type PromiseKey = 'require' | 'digests' | 'instructions' | 'obligations' | 'projections';

function promises<Key extends PromiseKey>(
  key: Key,
  keeps: (old: Contract[Key][number], edit: ContractEdit) => boolean,
): Judge {
  return (edit) =>
    (edit.before[key] as Contract[Key][number][])
      .filter((old) => !keeps(old, edit) && !edit.idlePromises?.has(promiseId(key, old)))
      .map((old) => ({
        message: `A promise under \`${key}\` was dropped or loosened.`,
        before: shown(old),
        dropped: promiseId(key, old),
      }));
}

function addedMasks(key: 'volatile' | 'redact', { after, hidingMasks }: ContractEdit): Edit[] {
  return after[key]
    .filter((mask) => hidingMasks.has(promiseId(key, mask)))
    .map((mask) => ({
      message: `A new mask under \`${key}\` hides something in the baseline's output.`,
      after: shown(mask),
      promise: promiseId(key, mask),
    }));
}

/** Exhaustive, so that a new key does not compile until someone says which of its edits are safe. */
const JUDGES: Record<keyof Contract, Judge> = {
  version: safe,
  consumer: safe,
  owner: safe,
  build: safe,
  timeout: safe,
  renamedFrom: safe,
  cli: pinned,
  args: pinned,
  format: pinned,
  exit: pinned,
  stdin: pinned,
  env: pinned,
  tokenizer: pinned,
  identity: pinned,
  passEnv: (edit, key) =>
    canonicalJson(edit.before.passEnv.toSorted()) === canonicalJson(edit.after.passEnv.toSorted())
      ? []
      : pinned(edit, key),
  maxOutput: (edit, key) => (edit.after.maxOutput <= edit.before.maxOutput ? [] : pinned(edit, key)),
  workloads: ({ before, after }) =>
    before.workloads
      .filter((name) => !after.workloads.includes(name))
      .map((name) => ({ message: `The workload ${name} is no longer run.`, workload: name })),
  require: promises('require', keepsRequirement),
  digests: promises('digests', keepsDigest),
  instructions: promises('instructions', (old, { after }) => keepsSelector(old, after.instructions)),
  obligations: promises('obligations', keepsObligation),
  projections: promises('projections', keepsProjection),
  schema: ({ before, after }) =>
    onlyTightens(before.schema, after.schema)
      ? []
      : [{ message: 'The schema did more than gain properties, required names or annotations.', dropped: 'schema' }],
  volatile: (edit) => addedMasks('volatile', edit),
  redact: (edit) => [
    ...addedMasks('redact', edit),
    ...edit.before.redact
      .filter((pattern) => !edit.after.redact.includes(pattern))
      .map((pattern) => ({
        message: 'A pattern under `redact` was dropped, so its matches would be stored and shown.',
        before: pattern,
      })),
  ],
  rules: ({ before, after }) =>
    RULE_IDS.filter((rule) => SEVERITY_RANK[severityOf(rule, after)] < SEVERITY_RANK[severityOf(rule, before)]).map(
      (rule) => ({
        message: `The severity of ${rule} was lowered from ${severityOf(rule, before)} to ${severityOf(rule, after)}.`,
      }),
    ),
  budget: budgetEdits,
};

const NEXT = 'Undo the edit, or declare it in a migration.';

export function contractWeakened(edit: ContractEdit): Weakening[] {
  return (Object.keys(JUDGES) as (keyof Contract)[]).flatMap((key) =>
    JUDGES[key](edit, key).map((found) => ({
      rule: 'contract-weakened',
      key,
      promise: found.key ?? key,
      next: NEXT,
      ...found,
    })),
  );
}

export function contractRemoved(name: string): Weakening {
  return {
    rule: 'contract-weakened',
    key: 'contract',
    message: `The contract ${name} was removed.`,
    next: `Restore it, or retire it in a migration. If it was renamed, put \`renamedFrom: ${name}\` in the new file.`,
  };
}
