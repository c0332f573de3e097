import { contractNameOf } from '../../model/case-id.js';
import { type Contract, exitFor, isRequiredText, promiseId, subjectOf } from '../../model/contract.js';
import { groupBy } from '../../model/group.js';
import { generalPathOf, type Step } from '../../model/location.js';
import { guardedOutputs, outputPromise, STDERR } from '../../model/outputs.js';
import type { Requirement } from '../../model/schemas/contract.js';
import type { CaseReport } from '../../model/schemas/report.js';
import { canonicalJson, type Value, valueAt } from '../../model/value.js';
import type { OwnFailure } from '../../pipeline/case-facts.js';
import type { Conclusion } from '../../pipeline/conclude.js';
import type { Failure } from '../../pipeline/conclude-contract.js';
import type { Plan } from '../../pipeline/plan.js';
import type { BrokenContract, OutputKeys, Repair } from './broken-contract.js';
import type { ContractEdit } from './contract-editor.js';
import { raisedLimits } from './limits.js';
import { schemaRepair } from './schema-repair.js';

export function outputsOf(contract: Contract): OutputKeys[] {
  const others = guardedOutputs(contract).map(({ key, contract: own }) => ({
    at: key === STDERR ? [STDERR] : ['files', key],
    key,
    contract: own,
  }));
  return [...others, { at: [], contract }];
}

/** The least edits after which the contract holds for today's output. */
export function repairsFor(broken: BrokenContract): ContractEdit[] {
  const outputs = outputsOf(broken.contract);
  // A finding that several promises share names one of them, and the next run names the next.
  return [...groupBy(broken.failures, ({ promise = '' }) => promise)].flatMap(([whole, failures]) => {
    const output = outputs.find(({ key }) => !key || whole.startsWith(outputPromise(key))) as OutputKeys;
    const promise = whole.slice(output.key ? outputPromise(output.key).length : 0);
    const repairs = repairsOf(promise, failures, output, broken);
    return repairs.map(({ at, change }) => ({ contract: broken.name, at: [...output.at, ...at], change }));
  });
}

function repairsOf(promise: string, failures: OwnFailure[], output: OutputKeys, broken: BrokenContract): Repair[] {
  const { contract } = output;
  const unset = (...at: Step[]): Repair => ({ at, change: { kind: 'unset' } });
  if (promise === '') return output.key ? [unset()] : [];
  if (promise === 'exit') return [{ at: ['exit'], change: { kind: 'set', value: exitCodes(contract, failures) } }];
  if (promise === 'format') return broken.reread(output);
  if (promise === 'schema') return failures.flatMap((failure) => schemaRepair(contract.schema as Value, failure));
  if (promise === 'decode') {
    const paths = Object.keys(contract.decode ?? {});
    const named = paths.filter((path) => failures.some(({ location = [] }) => generalPathOf(location) === path));
    return (named.length > 0 ? named : paths).map((path) => unset('decode', path));
  }
  if (promise.startsWith('budget.')) {
    const unmatched = failures.flatMap(({ budget, path }) => (budget || !path ? [] : unset('budget', 'each', path)));
    return [...unmatched, ...raisedLimits(promise, failures, output, broken)];
  }
  const key = promise.split(' ', 1)[0] as keyof Contract;
  const entry = [contract[key]].flat().find((each) => promiseId(key, each) === promise);
  if (entry === undefined) return [];
  const renamed = underNewName(entry, failures, broken);
  const by = renamed ?? (key === 'require' ? whatStillHolds(entry as Requirement, failures, contract) : []);
  return [{ at: [key], change: { kind: 'replace', entry, by } }];
}

function exitCodes(contract: Contract, failures: OwnFailure[]): Contract['exit'] {
  const codes = contract.workloads.map((workload): [string, number] => {
    const found = failures.find((failure) => failure.workload === workload)?.found;
    return [workload, (found as number | undefined) ?? exitFor(contract, workload)];
  });
  const isShared = typeof contract.exit === 'number' && new Set(codes.map(([, code]) => code)).size === 1;
  return isShared ? (codes[0]?.[1] as number) : Object.fromEntries(codes);
}

/** A promise follows its key to a new name. If it does not hold there, the next run drops it. */
function underNewName(
  entry: unknown,
  failures: OwnFailure[],
  { renames, contract }: BrokenContract,
): unknown[] | undefined {
  const field = valueAt(entry as Value, ['in']) === undefined ? 'path' : 'in';
  const path = typeof entry === 'string' ? entry : valueAt(entry as Value, [field]);
  const isEverywhere = contract.workloads.every((name) => failures.some(({ workload = name }) => workload === name));
  if (typeof path !== 'string' || !isEverywhere) return undefined;
  const isLost = (key: string): boolean => failures.some(({ location }) => !location || location.at(-1) === key);
  const moved = path.replace(/(?<=\.)\w+/g, (key) => {
    const to = isLost(key) && renames.find(({ from }) => from === key)?.to;
    return to && /^[a-z_]\w*$/i.test(to) ? to : key;
  });
  return moved === path ? undefined : [typeof entry === 'string' ? moved : { ...(entry as object), [field]: moved }];
}

/** A requirement stays as it is where it is met. Where only the value is another, the place stays required. */
function whatStillHolds(requirement: Requirement, failures: OwnFailure[], { workloads: all }: Contract): Requirement[] {
  const subject = subjectOf(requirement);
  const bare = isRequiredText(subject) ? subject : { path: subject };
  const { workloads = all, ...whole } = (subject === requirement ? bare : requirement) as {
    workloads?: string[];
    equals?: unknown;
  };
  const inWorkload = (workload: string): object | undefined => {
    const found = failures.filter((failure) => (failure.workload ?? workload) === workload).map((each) => each.found);
    if (found.length === 0) return whole;
    if (found.includes(undefined)) return undefined;
    const isNewValue = 'equals' in whole && new Set([whole.equals, ...found].map(canonicalJson)).size === 2;
    return isNewValue && canonicalJson(found[0]) !== canonicalJson(whole.equals)
      ? { ...whole, equals: found[0] }
      : bare;
  };
  return [...groupBy(workloads, (workload) => canonicalJson(inWorkload(workload))).values()].flatMap((some) => {
    const kept = inWorkload(some[0] as string);
    if (!kept) return [];
    return (some.length < all.length ? { ...kept, workloads: some } : kept === bare ? subject : kept) as Requirement;
  });
}

/** Excepts a command that no contract calls, or takes out the exception of one that is gone. */
export function exceptionFor({ subject, finding }: Failure, reason: string, { suite }: Plan): ContractEdit {
  const [contract, command] = [contractNameOf(subject), String(finding.found)];
  const { except = {} } = suite.contracts.find(({ name }) => name === contract)?.contract.inventory ?? {};
  const change = Object.hasOwn(except, command) ? { kind: 'unset' as const } : { kind: 'set' as const, value: reason };
  return { contract, at: ['inventory', 'except', command], change };
}

/** The contracts whose command now fails and prints nothing, on every workload. */
export function silentContracts({ contracts, report }: Conclusion): string[] {
  const isSilent = ({ base, candidate, findings }: CaseReport): boolean =>
    Boolean(base?.bytes) && !candidate?.bytes && findings.some(({ rule }) => rule === 'exit-changed');
  return contracts.flatMap(({ name, recordable }) =>
    recordable && report.cases.every((each) => !each.id.startsWith(`${name}/`) || isSilent(each)) ? name : [],
  );
}
