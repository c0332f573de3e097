import { type Contract, exitFor, PROMISE_KEYS, promiseId } from '../model/contract.js';
import { outputPromise, STDERR, successorOf } from '../model/outputs.js';
import { SEVERITY_RANK } from '../model/rule.js';
import type { Selector } from '../model/schemas/contract.js';
import { canonicalJson, childOf, type Value, valueAt } from '../model/value.js';
import { clip, formatNumber } from '../model/wording.js';
import type { Rule } from './shared/rule.js';
import { severityOf } from './shared/rule.js';
import { budgetEdits } from './shared/weakened-budget.js';
import {
  keepsObligation,
  keepsProjection,
  keepsRequirement,
  keepsSelector,
  keepsSubtree,
} from './shared/weakened-promises.js';
import { schemaEdits } from './shared/weakened-schema.js';
import type { ContractVersions, LooserEdit, Weakening } from './shared/weakening.js';
import { sharedWorkloads } from './shared/weakening.js';

export const rule: Rule<'contract-weakened'> = {
  id: 'contract-weakened',
  severity: 'fail',
  waivedBy: 'key',
  isPinned: true,
  isFixed: true,
};

type EditCheck = (edit: ContractVersions, key: keyof Contract) => LooserEdit[];

const shown = (value: unknown): string => clip(JSON.stringify(value) ?? 'nothing', 300);

const safe: EditCheck = () => [];

const pinned: EditCheck = ({ before, after }, key) => {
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

const nameOf = (promise: unknown): string =>
  canonicalJson(['id', 'path', 'items'].map((key) => childOf(promise as Value, key)).find(Boolean) ?? promise);

type PromiseKey = (typeof PROMISE_KEYS)[number];

export const isPromiseKey = (key: string): key is PromiseKey => PROMISE_KEYS.includes(key as PromiseKey);

/** What a promise protects. None for one that holds even where it selects nothing. */
export function placeOfPromise(promise: unknown): Selector | undefined {
  const { path, in: within, items, absent, section, pattern } = promise as Record<string, Selector | undefined>;
  if (typeof promise === 'string' || section || pattern) return promise as Selector;
  return absent ? undefined : (path ?? within ?? items);
}

function promises<Key extends PromiseKey>(
  key: Key,
  keeps: (old: Contract[Key][number], edit: ContractVersions) => boolean,
): EditCheck {
  return (edit) =>
    (edit.before[key] as Contract[Key][number][])
      .filter((old) => !keeps(old, edit) && !edit.idlePromises?.has(promiseId(key, old)))
      .map((old) => ({
        message: `A promise under \`${key}\` was dropped or loosened.`,
        before: shown(old),
        dropped: promiseId(key, old),
        edited: old,
        // What is left of a loosened promise is declared with it.
        found: (edit.after[key] as unknown[]).find((now) => nameOf(now) === nameOf(old)) as Value | undefined,
        affects: sharedWorkloads(edit).filter(
          (workload) =>
            !keeps(old, { ...edit, before: { ...edit.before, workloads: [workload] } }) &&
            (edit.matchesIn?.(promiseId(key, old), workload) ?? true),
        ),
      }));
}

function addedMasks(key: 'volatile' | 'redact', { after, hidingMasks }: ContractVersions): LooserEdit[] {
  return after[key]
    .filter((mask) => hidingMasks.has(promiseId(key, mask)))
    .map((mask) => ({
      message: `A new mask under \`${key}\` hides something in the baseline's output.`,
      after: shown(mask),
      promise: promiseId(key, mask),
      edited: mask,
    }));
}

function droppedOutput(key: string): LooserEdit {
  return {
    message: `The output ${key} is no longer guarded.`,
    before: key,
    edited: key,
    dropped: outputPromise(key),
    promise: '',
  };
}

/** Exhaustive, so that a new key does not compile until someone says which of its edits are safe. */
const EDIT_CHECKS: Record<keyof Contract, EditCheck> = {
  version: safe,
  consumer: safe,
  owner: safe,
  build: safe,
  timeout: safe,
  renamedFrom: safe,
  cli: pinned,
  args: pinned,
  format: pinned,
  header: (edit, key) => ((edit.before.header ?? true) === (edit.after.header ?? true) ? [] : pinned(edit, key)),
  delimiter: pinned,
  decode: (edit, key) =>
    Object.entries(edit.before.decode ?? {}).every(([path, format]) => edit.after.decode?.[path] === format)
      ? []
      : pinned(edit, key),
  exit: (edit, key) => {
    const { before, after } = edit;
    return sharedWorkloads(edit).every((name) => exitFor(before, name) === exitFor(after, name))
      ? []
      : pinned(edit, key);
  },
  fixedPath: (edit, key) => (edit.before.fixedPath ? pinned(edit, key) : []),
  // A later step's call holds the value, so only a new one is safe.
  save: ({ before, after }) =>
    Object.entries(before.save)
      .filter(([name, old]) => canonicalJson(old) !== canonicalJson(after.save[name]))
      .map(([name, old]) => ({
        before: shown(old),
        edited: name,
        ...(name in after.save
          ? {
              message: `The later steps get {${name}} from another place.`,
              after: shown(after.save[name]),
              atMost: 'review',
            }
          : { message: `{${name}} is no longer saved, so the later steps get it as it is typed.` }),
      })),
  after: ({ before, after }) =>
    after.after
      .slice(-1)
      .filter((step) => !before.after.includes(step))
      .map((step) => ({
        key: 'steps',
        promise: '',
        message: `The step ${step} now runs before this one.`,
        next: 'Make sure that this step still meets what consumers meet.',
        atMost: 'review',
      })),
  // What an output promises is compared as a contract of its own.
  stderr: ({ before, after }) => (before.stderr && !after.stderr ? [droppedOutput(STDERR)] : []),
  files: ({ before, after }) =>
    Object.keys(before.files)
      .filter((path) => !successorOf(path, after))
      .map(droppedOutput),
  protocol: pinned,
  request: pinned,
  params: pinned,
  call: pinned,
  arguments: pinned,
  // No migration can cover a command, so an exception is the way to declare one.
  inventory: (edit, key) => {
    const [was, is] = [edit.before.inventory, edit.after.inventory];
    if (!was || !is) return was ? pinned(edit, key) : [];
    return Object.entries(is.except ?? {})
      .filter(([name]) => !Object.hasOwn(was.except ?? {}, name))
      .map(([name, reason]) => ({
        message: `The command ${name} is now excepted from the inventory.`,
        next: 'Make sure that no consumer needs a contract for it.',
        after: reason,
        edited: name,
        atMost: 'review',
      }));
  },
  stdin: pinned,
  env: pinned,
  tokenizer: pinned,
  reader: pinned,
  // An entry that paired nothing may be corrected or removed.
  identity: (edit, key) => {
    const [before, after] = [edit.before.identity, edit.after.identity];
    const isKept = (path: string): boolean => canonicalJson(before[path]) === canonicalJson(after[path]);
    const isSafe = Object.keys(before).every((path) => isKept(path) || edit.idlePromises?.has(promiseId(key, path)));
    return isSafe && Object.keys(after).length <= Object.keys(before).length ? [] : pinned(edit, key);
  },
  passEnv: (edit, key) =>
    canonicalJson(edit.before.passEnv.toSorted()) === canonicalJson(edit.after.passEnv.toSorted())
      ? []
      : pinned(edit, key),
  maxOutput: (edit, key) => (edit.after.maxOutput <= edit.before.maxOutput ? [] : pinned(edit, key)),
  workloads: ({ before, after }) =>
    before.workloads
      .filter((name) => !after.workloads.includes(name))
      .map((name) => ({
        message: `The workload ${name} is no longer run.`,
        workload: name,
        edited: name,
        ...(after.workloads.some((other) => !before.workloads.includes(other)) && {
          next: `If it was renamed, put \`renamedFrom: ${name}\` in the new workload's settings, workloads/NAME.yaml. Otherwise restore it, or accept the edit with \`contract accept\`.`,
        }),
      })),
  require: promises('require', keepsRequirement),
  digests: promises('digests', (old, { after }) => keepsSubtree(old, after.digests)),
  // A wider text is a looser promise: a fact may stand anywhere in it.
  facts: promises('facts', (old, { after }) => keepsSelector(old, after.facts)),
  forms: promises('forms', (old, { after }) => keepsSubtree(old, after.forms)),
  ordered: promises('ordered', (old, { after }) => keepsSelector(old, after.ordered)),
  inputSchemas: promises('inputSchemas', (old, { after }) => keepsSelector(old, after.inputSchemas)),
  instructions: promises('instructions', (old, { after }) => keepsSelector(old, after.instructions)),
  obligations: promises('obligations', keepsObligation),
  projections: promises('projections', keepsProjection),
  schema: schemaEdits,
  volatile: (edit) => addedMasks('volatile', edit),
  redact: (edit) => [
    ...addedMasks('redact', edit),
    ...edit.before.redact
      .filter((pattern) => !edit.after.redact.includes(pattern))
      .map((pattern) => ({
        message: 'A pattern under `redact` was dropped, so its matches would be stored and shown.',
        before: pattern,
        edited: pattern,
      })),
  ],
  rules: ({ before, after, rules }) =>
    rules
      .filter((rule) => SEVERITY_RANK[severityOf(rule, after)] < SEVERITY_RANK[severityOf(rule, before)])
      .map((rule) => ({
        message: `The severity of ${rule.id} was lowered from ${severityOf(rule, before)} to ${severityOf(rule, after)}.`,
        edited: rule.id,
        found: severityOf(rule, after),
      })),
  budget: budgetEdits,
};

const NEXT = 'Undo the edit, or accept it with `contract accept`.';

export function contractWeakened(edit: ContractVersions): Weakening[] {
  return (Object.keys(EDIT_CHECKS) as (keyof Contract)[]).flatMap((key) =>
    EDIT_CHECKS[key](edit, key).map((found) => ({
      rule: 'contract-weakened',
      key,
      promise: found.key ?? key,
      next: NEXT,
      // An edit that nothing else tells from the next one is known by the key's new value.
      ...(found.edited === undefined &&
        !found.budget && { found: valueAt(edit.after as Value, (found.key ?? key).split('.')) ?? null }),
      affects: found.workload ? [found.workload] : found.raise ? [] : sharedWorkloads(edit),
      ...found,
    })),
  );
}

export function contractRemoved(name: string, workloads: string[]): Weakening {
  return {
    rule: 'contract-weakened',
    key: 'contract',
    affects: workloads,
    message: `The contract ${name} was removed.`,
    next: `Restore it, or retire it with \`contract accept\`. If it was renamed, put \`renamedFrom: ${name}\` in the new file.`,
  };
}

export function workloadShrunk(workload: string, before: number, after: number): Weakening {
  return {
    rule: 'contract-weakened',
    key: 'workloads',
    message: `After the edit of the workload ${workload}, the same candidate prints less: ${formatNumber(after)} bytes, not ${formatNumber(before)}.`,
    next: 'Restore the workload, or accept the edit with `contract accept`.',
    promise: 'workloads',
    found: after,
  };
}
