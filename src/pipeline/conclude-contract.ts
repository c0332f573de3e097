import type { BaseContract } from '../baselines/baseline.js';
import { waiveContractFindings } from '../judge/contract-findings.js';
import { mergeFindings, rate } from '../judge/rate.js';
import { type WaiverUsage, waiversFor } from '../judge/waive.js';
import { type Contract, DEFAULT_WORKLOAD } from '../model/contract.js';
import type { Rated } from '../model/draft.js';
import type { Migration } from '../model/schemas/migration.js';
import type { Problem, Unchecked } from '../model/schemas/report.js';
import { budgetPerUnit } from '../rules/budget-per-unit.js';
import { contractRemoved, contractWeakened } from '../rules/contract-weakened.js';
import { hasWatchedSelectors, selectorUnmatched } from '../rules/selector-unmatched.js';
import { limitsFor, type UnitPoint } from '../rules/shared/budget.js';
import { RULES } from '../rules/shared/registry.js';
import type { Weakening } from '../rules/shared/weakening.js';
import type { CaseFacts } from './case-facts.js';
import type { CaseOutcome, ContractPair } from './run-case.js';

export interface Conclusion {
  findings: (Rated & Partial<Weakening>)[];
  /** What would fail the next check, were this run recorded. */
  ownFailures: Rated[];
  errors: Problem[];
  unchecked: Unchecked[];
}

/** The findings that take all of a contract's cases, or none of them. */
export function concludeContract(
  { loaded, names }: ContractPair,
  base: BaseContract,
  outcomes: CaseOutcome[],
  pending: Migration[],
  usage: WaiverUsage,
): Conclusion {
  const { name, contract } = loaded;
  const facts = outcomes.flatMap((outcome) => outcome.facts ?? []);
  const isFiltered = outcomes.length < contract.workloads.length;
  const isWhole = facts.length === contract.workloads.length && facts.every(({ matched }) => matched.candidate);
  const conclusion: Conclusion = {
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
    const editedWorkloads = new Set(
      outcomes.filter((outcome) => outcome.facts?.isWorkloadEdited).map(({ workload }) => workload),
    );
    const hidingMasks = new Set(facts.flatMap((known) => known.hidingMasks));
    conclusion.findings.push(
      ...rate(
        contractWeakened({
          before: base.contract,
          after: contract,
          rules: RULES,
          hidingMasks,
          editedWorkloads,
          idlePromises: idlePromises(base.contract, outcomes),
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

  const points = (side: keyof CaseFacts['points']): UnitPoint[] => facts.flatMap((known) => known.points[side] ?? []);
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

  const workloads = [...contract.workloads, ...(base.contract?.workloads ?? [])];
  const waiversOf = (workload?: string) => waiversFor(pending, names, workload ? [workload] : workloads);
  return {
    ...conclusion,
    findings: waiveContractFindings(conclusion.findings, waiversOf, usage).map((finding) => ({
      ...finding,
      contract: name,
    })),
    ownFailures: conclusion.ownFailures.filter(({ severity }) => severity === 'fail'),
  };
}

function idlePromises(contract: Contract, outcomes: CaseOutcome[]): Set<string> {
  const matched = contract.workloads.map(
    (name) => outcomes.find(({ workload }) => workload === name)?.facts?.matchedBefore,
  );
  if (matched.includes(undefined)) return new Set();
  // A projection has several selectors, and one that is idle leaves the others at work.
  const drafts = selectorUnmatched(
    { ...contract, projections: [] },
    new Set(matched.flatMap((labels) => labels ?? [])),
  );
  return new Set(drafts.flatMap(({ promise }) => promise ?? []));
}

/** A migration retires a contract by naming it, or any of its cases. */
export function concludeRemoved(name: string, pending: Migration[], usage: WaiverUsage): Rated[] {
  const named = pending.flatMap(({ cases }) => cases.map((pattern) => pattern.split('/')[1] ?? DEFAULT_WORKLOAD));
  const waivers = waiversFor(pending, [name], named);
  return waiveContractFindings(rate([{ ...contractRemoved(name), contract: name }]), () => waivers, usage);
}
