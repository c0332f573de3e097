import { select } from '../compare/select.js';
import { type View, viewOf } from '../compare/view.js';
import { type CaseInput, isSameContract, judge } from '../judge/judge.js';
import { stableSize } from '../measure/measure.js';
import { type Contract, mayBeSilent, promiseId } from '../model/contract.js';
import type { Rated } from '../model/draft.js';
import { outputPromise } from '../model/outputs.js';
import type { Units } from '../model/sizes.js';
import type { Snapshot } from '../model/snapshot.js';
import { isPromiseKey, placeOfPromise } from '../rules/contract-weakened.js';
import { hasWatchedSelectors, matchedSelectors } from '../rules/selector-unmatched.js';
import { type UnitPoint, unitLimits } from '../rules/shared/budget.js';
import type { CapturedCase } from './capture.js';
import { hidingMasks } from './masks.js';
import { outputCases } from './output-cases.js';

/** What the rules about a whole contract need to know of one output in one case. */
export interface OutputFacts {
  /** The selectors that match in each side. Absent for the candidate if it could not be decoded. */
  matched: { base: string[]; candidate?: string[] };
  /** The selectors of the baseline's contract that match in its output, if that can be read. */
  matchedBefore?: string[];
  /** The `promiseId` of each promise of the baseline's contract that selects nothing in the candidate. */
  unmatchedPromises: string[];
  /** The candidate breaks a schema, and no migration says so yet. */
  breaksSchema: boolean;
  /** It is an error path, and stdout is empty on it. */
  isSilent: boolean;
  hidingMasks: string[];
  isWorkloadEdited: boolean;
  /** For `perUnit`. `onBaseCopy` is the candidate on the workload as the base has it. */
  points: { base?: UnitPoint; candidate?: UnitPoint; onBaseCopy?: UnitPoint };
}

/** Those of stdout, with those of stderr and of each file by their key in the contract. */
export interface CaseFacts extends OutputFacts {
  outputs: { key: string; facts: OutputFacts }[];
  isAborted: boolean;
  /** What a migration waives now, but the next check would fail, because the contract still promises it. */
  ownFailures: OwnFailure[];
}

/** A promise that the candidate breaks with no baseline. One about the whole contract has no workload. */
export type OwnFailure = Rated & { workload?: string };

export async function factsOf(captured: CapturedCase, findings: Rated[], isForRecord: boolean): Promise<CaseFacts> {
  const { input, baseCase } = captured;
  const recorded = baseCase.state === 'missing' ? undefined : baseCase.snapshot;
  const outputs = outputCases(input)
    .filter(({ base, candidate }) => base ?? !candidate.isUnwritten)
    .map((each) => {
      const facts = outputFacts(captured, each, findings, recorded?.outputs?.[each.output.name] ?? undefined);
      return { key: each.output.key, facts };
    });
  const mayFailItself = isForRecord && findings.some(({ migration }) => migration !== null);
  const alone = { workload: input.workload, contract: input.contract, candidate: input.candidate };
  const own = await Promise.all((mayFailItself ? [alone, ...outputCases(alone)] : []).map(judge));
  const ownFailures = own
    .flatMap(({ findings }) => findings)
    .filter(({ severity }) => severity === 'fail')
    .map((finding) => ({ ...finding, workload: input.workload }));
  return {
    ...outputFacts(captured, input, findings, recorded),
    outputs,
    isAborted: Boolean(input.candidate.aborted),
    ownFailures,
  };
}

/** `recorded` is the baseline's output, even if it cannot be compared. */
function outputFacts(
  { workload, baseCase }: CapturedCase,
  input: CaseInput,
  findings: Rated[],
  recorded?: Snapshot,
): OutputFacts {
  const { contract, baseContract, base, candidate, rerun } = input;
  const isSilent = (snapshot: Snapshot | undefined): boolean =>
    mayBeSilent(contract, workload.name) && !snapshot?.aborted && snapshot?.stdout.trim() === '';
  const matchedIn = (snapshot: Snapshot | undefined): string[] | undefined => {
    if (!hasWatchedSelectors(contract) || snapshot?.isUnwritten || isSilent(snapshot)) return [];
    const view = viewOf(snapshot, contract);
    return view && matchedSelectors(contract, view);
  };
  const metrics = [...new Set([baseContract ?? contract, contract].flatMap(unitLimits).map(({ metric }) => metric))];
  const pointOf = (
    snapshot: Snapshot | undefined,
    units: Units | undefined,
    judgedBy: Contract,
  ): UnitPoint | undefined => {
    if (metrics.length === 0 || units === undefined || !snapshot || !viewOf(snapshot, judgedBy)) return undefined;
    return {
      workload: workload.name,
      units,
      sizes: Object.fromEntries(metrics.map((metric) => [metric, stableSize(snapshot, metric, judgedBy)])),
    };
  };
  const schema = input.output ? outputPromise(input.output.key, 'schema') : 'schema';
  const isEdited = baseContract && !isSameContract(baseContract, contract);
  const baseView = isEdited ? viewOf(base, baseContract) : undefined;
  return {
    matched: {
      base: (base?.stdout === candidate.stdout ? [] : matchedIn(base)) ?? [],
      candidate: matchedIn(candidate),
    },
    matchedBefore: baseContract && baseView && matchedSelectors(baseContract, baseView),
    unmatchedPromises: isEdited ? promisesUnmatchedIn(baseContract, viewOf(rerun ?? candidate, baseContract)) : [],
    breaksSchema: findings.some(({ promise, severity }) => promise === schema && severity === 'fail'),
    isSilent: isSilent(candidate),
    hidingMasks: recorded && baseContract ? hidingMasks(baseContract, contract, recorded) : [],
    isWorkloadEdited: baseCase.state === 'edited' || baseCase.state === 'outdated',
    points: {
      base: pointOf(base, baseCase.units, baseContract ?? contract),
      candidate: pointOf(candidate, workload.settings.units, contract),
      onBaseCopy: baseContract && pointOf(rerun ?? candidate, baseCase.units, baseContract),
    },
  };
}

function promisesUnmatchedIn(contract: Contract, view: View | undefined): string[] {
  const places = Object.entries(contract).flatMap(([key, entries]) =>
    isPromiseKey(key)
      ? (entries as unknown[]).map((entry) => ({ id: promiseId(key, entry), place: placeOfPromise(entry) }))
      : [],
  );
  return places.flatMap(({ id, place }) => (view && place && select(view, place).length === 0 ? id : []));
}
