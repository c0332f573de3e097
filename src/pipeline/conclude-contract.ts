import type { BaseContract } from '../baselines/baseline.js';
import { collapse } from '../judge/collapse.js';
import { type ContractWaivers, waiveContractFindings } from '../judge/contract-findings.js';
import { mergeFindings, rate } from '../judge/rate.js';
import { type WaiverUsage, waiversFor } from '../judge/waive.js';
import { withEntries } from '../judge/waivers/entries.js';
import type { Contract } from '../model/contract.js';
import type { Rated } from '../model/draft.js';
import type { Migration } from '../model/schemas/migration.js';
import type { Finding, Problem, Unchecked } from '../model/schemas/report.js';
import type { LoadedContract } from '../project/contracts.js';
import { budgetPerUnit } from '../rules/budget-per-unit.js';
import { contractRemoved, contractWeakened } from '../rules/contract-weakened.js';
import { hasWatchedSelectors, selectorUnmatched } from '../rules/selector-unmatched.js';
import { limitsFor, type UnitPoint } from '../rules/shared/budget.js';
import { RULES } from '../rules/shared/registry.js';
import type { Weakening } from '../rules/shared/weakening.js';
import type { CaseFacts } from './case-facts.js';
import type { Failure } from './conclude.js';
import type { Evaluation } from './evaluate.js';
import type { Plan, PlannedContract } from './plan.js';
import type { CaseRecord } from './record.js';
import { withReviews } from './reviews.js';

export interface ContractConclusion {
  name: string;
  /** Those about the contract as a whole. */
  findings: Finding[];
  /** Its cases' too, as are `errors` and `used`. */
  failures: Failure[];
  errors: Problem[];
  used: WaiverUsage['used'];
  unchecked?: Unchecked[];
  /** Absent while something fails. `ownFailures` would fail the next check, were `records` written. */
  recordable?: { loaded: LoadedContract; records: CaseRecord[]; ownFailures: Finding[] };
}

const failuresOf = (subject: string, findings: Failure['finding'][]): Failure[] =>
  withEntries(
    findings.filter(({ severity }) => severity === 'fail'),
    { candidate: [] },
  ).map((finding) => ({ subject, finding }));

export async function concludeContract(
  planned: PlannedContract,
  results: Evaluation['cases'],
  pending: Migration[],
): Promise<ContractConclusion> {
  const { loaded, names } = planned;
  const { name, contract, lines } = loaded;
  const cases = results.flatMap(({ value }) => value ?? []);
  const used = new Set(cases.flatMap((each) => [...each.usage.used]));
  const errors = results.flatMap(({ error, value }) => error ?? value?.error ?? []);
  const base = await planned.base.catch(() => undefined);
  if (!base) return { name, findings: [], failures: [], errors, used };

  const facts = new Map(results.map(({ workload, value }) => [workload, value?.facts]));
  const judged = judgeContract(loaded, base, facts);
  const declared: ContractWaivers = {
    workloads: [...contract.workloads, ...(base.contract?.workloads ?? [])],
    waiversOf: (workloads) => waiversFor(pending, names, workloads),
    retired: new Map(results.map(({ workload, value }) => [workload, value?.usage.retired ?? new Map()])),
  };
  const named = <F extends Rated>(findings: F[]): F[] => findings.map((finding) => ({ ...finding, contract: name }));
  const kept = cases.flatMap((each) => each.kept ?? []);
  const findings = await withReviews(waiveContractFindings(named(judged.findings), declared, used), kept);
  const failures = failuresOf(name, findings);
  const records = cases.flatMap(({ record }) => record ?? []);
  const ownFailures = collapse(named(judged.ownFailures.filter(({ severity }) => severity === 'fail')), lines);
  return {
    name,
    findings: collapse(findings, lines).map((finding) => (finding.file ? finding : { ...finding, file: loaded.file })),
    failures: [
      ...cases.flatMap(({ report, failures }) => failures.map((finding) => ({ subject: report.id, finding }))),
      ...failures,
    ],
    errors: [...errors, ...judged.errors],
    used,
    unchecked: judged.unchecked,
    recordable:
      records.length === results.length && failures.length === 0 ? { loaded, records, ownFailures } : undefined,
  };
}

interface ContractJudgement {
  findings: (Rated & Partial<Weakening>)[];
  ownFailures: Rated[];
  errors: Problem[];
  unchecked: Unchecked[];
}

/** By workload; nothing for a case that could not be judged. */
type FactsByWorkload = ReadonlyMap<string, CaseFacts | undefined>;

/** The findings that take all of a contract's cases, or none of them. */
function judgeContract(loaded: LoadedContract, base: BaseContract, byWorkload: FactsByWorkload): ContractJudgement {
  const { name, contract } = loaded;
  const facts = [...byWorkload.values()].filter((each) => each !== undefined);
  const isFiltered = byWorkload.size < contract.workloads.length;
  const isWhole = facts.length === contract.workloads.length && facts.every(({ matched }) => matched.candidate);
  const conclusion: ContractJudgement = {
    findings: rate(base.drafts),
    ownFailures: facts.flatMap(({ ownFailures }) => ownFailures),
    errors: [],
    unchecked: [],
  };
  const skip = (rule: Unchecked['rule'], what: string): void => {
    const reason = `${what} needs every case of the contract, and ${isFiltered ? 'the filter left some out' : 'not all gave a readable output'}.`;
    conclusion.unchecked.push({ rule, contract: name, reason });
  };

  if (base.contract) {
    const editedWorkloads = new Set(contract.workloads.filter((each) => byWorkload.get(each)?.isWorkloadEdited));
    const hidingMasks = new Set(facts.flatMap((each) => each.hidingMasks));
    conclusion.findings.push(
      ...rate(
        contractWeakened({
          before: base.contract,
          after: contract,
          rules: RULES,
          hidingMasks,
          editedWorkloads,
          isAtWork: (promise, workload) => byWorkload.get(workload)?.atRest.includes(promise) === false,
          breaksSchema: facts.some(({ breaksSchema }) => breaksSchema),
          idlePromises: idlePromises(base.contract, byWorkload),
        }),
      ),
    );
    const masks = ({ volatile, redact }: Contract): string => JSON.stringify([volatile, redact]);
    if (isFiltered && masks(base.contract) !== masks(contract)) skip('contract-weakened', 'Judging a new mask');
  }

  if (isWhole) {
    const inCandidate = facts.flatMap(({ matched }) => matched.candidate ?? []);
    const unmatched = (labels: string[]): Rated[] => rate(selectorUnmatched(contract, new Set(labels)), contract);
    conclusion.findings.push(...unmatched([...inCandidate, ...facts.flatMap(({ matched }) => matched.base)]));
    conclusion.ownFailures.push(...unmatched(inCandidate));
  } else if (hasWatchedSelectors(contract)) skip('selector-unmatched', 'It');

  const points = (side: keyof CaseFacts['points']): UnitPoint[] => facts.flatMap((each) => each.points[side] ?? []);
  const hasPerUnit = limitsFor(contract.budget.perUnit, contract, '').length > 0;
  if (isWhole) {
    const own = rate(budgetPerUnit(contract, points('base'), points('candidate')), contract);
    const inherited = base.contract
      ? rate(budgetPerUnit(base.contract, points('base'), points('onBaseCopy')), base.contract)
      : [];
    conclusion.findings.push(...mergeFindings([...inherited, ...own]));
    conclusion.ownFailures.push(...own);
    if (hasPerUnit && new Set(points('candidate').map(({ units }) => units)).size < 2) {
      const message =
        '`budget.perUnit` needs two workloads with different `units`. Set `units` in their workloads/<name>.yaml.';
      conclusion.errors.push({ message, ...loaded.lines.get('budget.perUnit') });
    }
  } else if (hasPerUnit) skip('budget-per-unit', 'It');
  return conclusion;
}

function idlePromises(contract: Contract, byWorkload: FactsByWorkload): Set<string> {
  const matched = contract.workloads.map((name) => byWorkload.get(name)?.matchedBefore);
  if (matched.includes(undefined)) return new Set();
  // A projection has several selectors, and one that is idle leaves the others at work.
  const drafts = selectorUnmatched(
    { ...contract, projections: [] },
    new Set(matched.flatMap((labels) => labels ?? [])),
  );
  return new Set(drafts.flatMap(({ promise }) => promise ?? []));
}

/** A migration retires a contract by naming it, or all of its cases. */
export async function concludeRemoved(name: string, { baseline, pending }: Plan): Promise<ContractConclusion> {
  const workloads = await baseline.workloadsOf(name);
  const declared: ContractWaivers = {
    workloads,
    waiversOf: (some) => waiversFor(pending, [name], some),
    retired: new Map(),
  };
  const used: WaiverUsage['used'] = new Set();
  const findings = waiveContractFindings(
    rate([{ ...contractRemoved(name, workloads), contract: name }]),
    declared,
    used,
  );
  return { name, findings: collapse(findings), failures: failuresOf(name, findings), errors: [], used };
}
