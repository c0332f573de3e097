import type { BaseContract } from '../baselines/baseline.js';
import { mergeFindings, rate } from '../judge/rate.js';
import type { Contract } from '../model/contract.js';
import type { Rated } from '../model/draft.js';
import { distinctBy } from '../model/group.js';
import { aboutOutput, guardedOutputs, outputPromise, successorOf } from '../model/outputs.js';
import type { Problem, Unchecked } from '../model/schemas/report.js';
import { isShared, type LoadedContract } from '../project/contracts.js';
import { budgetPerUnit } from '../rules/budget-per-unit.js';
import { contractWeakened } from '../rules/contract-weakened.js';
import { globUnmatched, hasWatchedSelectors, selectorUnmatched } from '../rules/selector-unmatched.js';
import { costPerUnit, type UnitPoint, unitLimits } from '../rules/shared/budget.js';
import { RULES } from '../rules/shared/registry.js';
import type { Weakening } from '../rules/shared/weakening.js';
import type { CaseFacts, OutputFacts } from './case-facts.js';

export interface ContractJudgement {
  findings: (Rated & Partial<Weakening>)[];
  /** What would fail the next check, were this run recorded. */
  ownFailures: Rated[];
  errors: Problem[];
  unchecked: Unchecked[];
}

/** Stdout, stderr or an entry of `files`, over all the selected cases. */
interface JudgedContract {
  name: string;
  contract: Contract;
  /** The baseline's. A glob may take the place of several entries. */
  before: Contract[];
  /** By workload; one for each file that a glob matches, and nothing for a case that could not be judged. */
  cases: Map<string, OutputFacts[] | undefined>;
  partnerName(sameIn: string): string | undefined;
  lineOf(key: string): Pick<Problem, 'file' | 'line'> | undefined;
  isShared(key: string): boolean;
}

/** The findings that take all of a contract's cases, or none of them. `cases` is by workload. */
export function judgeContract(
  loaded: LoadedContract,
  base: BaseContract,
  cases: ReadonlyMap<string, CaseFacts | undefined>,
  partnerName: JudgedContract['partnerName'],
): ContractJudgement {
  const { name, contract, lines } = loaded;
  const casesOf = (pick: (facts: CaseFacts) => OutputFacts[] | undefined): JudgedContract['cases'] =>
    new Map([...cases].map(([workload, facts]) => [workload, facts && pick(facts)]));
  const stdout = judgeSubject({
    name,
    contract,
    before: base.contract ? [base.contract] : [],
    cases: casesOf((facts) => [facts]),
    partnerName,
    lineOf: (key) => lines.get(key),
    isShared: (key) => isShared(loaded, key),
  });

  // What an output takes from its command is compared there, so both sides take the same.
  const shared = { ...contract, redact: [] };
  const before = base.contract
    ? guardedOutputs({ ...shared, stderr: base.contract.stderr, files: base.contract.files })
    : [];
  const others = guardedOutputs(shared).map(({ key, contract: own, isSingle }) => {
    const ofKey = casesOf(({ outputs, isAborted }) =>
      isAborted ? undefined : outputs.filter((each) => each.key === key).map(({ facts }) => facts),
    );
    const isIdle = !isSingle && contract.workloads.every((workload) => ofKey.get(workload)?.length === 0);
    const old = before.filter((other) => successorOf(other.key, shared)?.key === key).map((other) => other.contract);
    const lineOf = (inner: string) => lines.get(outputPromise(key, inner));
    const judged = judgeSubject({
      name,
      contract: own,
      before: old,
      cases: ofKey,
      partnerName,
      lineOf,
      isShared: (inner) => isShared(loaded, outputPromise(key, inner)),
    });
    const idle = rate(isIdle ? [globUnmatched(key)] : [], own);
    const about = <F extends Rated>(finding: F): F => aboutOutput(finding, key);
    return {
      ...judged,
      findings: [...judged.findings, ...idle].map(about),
      ownFailures: [...judged.ownFailures, ...idle].map(about),
    };
  });
  const all = [stdout, ...others];
  return {
    findings: [...rate(base.drafts), ...all.flatMap(({ findings }) => findings)],
    ownFailures: [
      ...[...cases.values()].flatMap((facts) => facts?.ownFailures ?? []),
      ...all.flatMap(({ ownFailures }) => ownFailures),
    ],
    errors: all.flatMap(({ errors }) => errors),
    unchecked: distinctBy(
      all.flatMap(({ unchecked }) => unchecked),
      ({ reason, rule }) => reason + rule,
    ),
  };
}

function judgeSubject(subject: JudgedContract): ContractJudgement {
  const { name, contract, cases } = subject;
  const [before] = subject.before;
  const facts = [...cases.values()].flatMap((each) => each ?? []);
  const isFiltered = cases.size < contract.workloads.length;
  const isWhole = contract.workloads.every((workload) =>
    cases.get(workload)?.every(({ matched }) => matched.candidate),
  );
  const skipped = (rule: Unchecked['rule'], what: string): Unchecked => {
    const cause = isFiltered ? 'the filter left some out' : 'not all gave a readable output';
    return { rule, contract: name, reason: `${what} needs every case of the contract, and ${cause}.` };
  };
  const masks = ({ volatile, redact }: Contract): string => JSON.stringify([volatile, redact]);
  const hasPerUnit = unitLimits(contract).length > 0;
  const weakened = subject.before.flatMap((old) => weakenings(old, subject, facts));
  if (!isWhole) {
    const unchecked = [
      before && isFiltered && masks(before) !== masks(contract) && skipped('contract-weakened', 'Judging a new mask'),
      hasWatchedSelectors(contract) && skipped('selector-unmatched', 'It'),
      hasPerUnit && skipped('budget-per-unit', 'It'),
    ];
    return { findings: weakened, ownFailures: [], errors: [], unchecked: unchecked.flatMap((entry) => entry || []) };
  }

  const inCandidate = facts.flatMap(({ matched }) => matched.candidate ?? []);
  // An error path takes its file's promises with it, and has no stdout for them.
  const hasOutput = facts.some(({ isSilent }) => !isSilent);
  const unmatched = (labels: string[]): Rated[] =>
    rate(hasOutput ? selectorUnmatched(contract, new Set(labels), subject.isShared) : [], contract);
  const points = (side: keyof OutputFacts['points']): UnitPoint[] => facts.flatMap((each) => each.points[side] ?? []);
  const perUnit = rate(budgetPerUnit(contract, points('base'), points('candidate')), contract);
  const inherited = before ? rate(budgetPerUnit(before, points('base'), points('onBaseCopy')), before) : [];
  const unmeasured = unitLimits(contract).find(({ metric, unit }) => !costPerUnit(points('candidate'), metric, unit));
  return {
    findings: [
      ...weakened,
      ...unmatched([...inCandidate, ...facts.flatMap(({ matched }) => matched.base)]),
      ...mergeFindings([...inherited, ...perUnit]),
    ],
    ownFailures: [...unmatched(inCandidate), ...perUnit],
    errors:
      unmeasured && facts.length > 0
        ? [{ message: lacksUnits(unmeasured.unit), ...subject.lineOf('budget.perUnit') }]
        : [],
    unchecked: [],
  };
}

function lacksUnits(unit: string | undefined): string {
  return unit === undefined
    ? '`budget.perUnit` needs two workloads with different `units`. Set `units` in their workloads/<name>.yaml.'
    : `\`budget.perUnit\` needs two workloads whose \`units\` differ in ${unit} alone. Set \`units: { ${unit}: N }\` in their workloads/<name>.yaml.`;
}

function weakenings(
  before: Contract,
  { contract: after, cases, partnerName }: JudgedContract,
  facts: OutputFacts[],
): (Rated & Weakening)[] {
  const editedWorkloads = new Set(
    after.workloads.filter((name) => cases.get(name)?.some((each) => each.isWorkloadEdited)),
  );
  const hidingMasks = new Set(facts.flatMap((each) => each.hidingMasks));
  return rate(
    contractWeakened({
      before,
      after,
      rules: RULES,
      hidingMasks,
      editedWorkloads,
      partnerName,
      matchesIn: (promise, workload) =>
        cases.get(workload)?.some(({ unmatchedPromises }) => !unmatchedPromises.includes(promise)) ?? false,
      breaksSchema: facts.some(({ breaksSchema }) => breaksSchema),
      idlePromises: idlePromises(before, cases),
    }),
  );
}

function idlePromises(contract: Contract, cases: JudgedContract['cases']): Set<string> {
  const matched = contract.workloads.flatMap(
    (name) => cases.get(name)?.map(({ matchedBefore }) => matchedBefore) ?? [undefined],
  );
  if (matched.length === 0 || matched.includes(undefined)) return new Set();
  // A projection has several selectors, and one that matches nothing leaves the others in force.
  const drafts = selectorUnmatched(
    { ...contract, projections: [] },
    new Set(matched.flatMap((labels) => labels ?? [])),
  );
  return new Set(drafts.flatMap(({ promise }) => promise ?? []));
}
