import { collapse } from '../judge/collapse.js';
import { type ContractWaivers, waiveContractFindings } from '../judge/contract-findings.js';
import { rate } from '../judge/rate.js';
import { type WaiverUsage, waiversFor } from '../judge/waive.js';
import type { Declarable } from '../judge/waivers/entries.js';
import { withEntries } from '../judge/waivers/entries.js';
import { DEFAULT_WORKLOAD, withDefaults } from '../model/contract.js';
import type { Rated } from '../model/draft.js';
import type { Finding, Problem, Unchecked } from '../model/schemas/report.js';
import type { LoadedContract } from '../project/contracts.js';
import { partnerOf } from '../project/partners.js';
import { contractRemoved } from '../rules/contract-weakened.js';
import type { OwnFailure } from './case-facts.js';
import type { Evaluation } from './evaluate.js';
import { judgeContract } from './judge-contract.js';
import type { Plan, PlannedContract } from './plan.js';
import type { CaseRecord } from './record.js';
import { withReviews } from './reviews.js';

export interface Failure {
  /** A case id, or a contract's name. */
  subject: string;
  finding: Declarable;
}

export interface ContractConclusion {
  name: string;
  /** Those about the contract as a whole. */
  findings: Finding[];
  /** Its cases' too, as are `errors` and `used`. */
  failures: Failure[];
  errors: Problem[];
  used: WaiverUsage['used'];
  unchecked?: Unchecked[];
  /** Absent while something fails. `ownFailures` would fail the next check, were `records` written; `unmet` has each as it was found. */
  recordable?: { loaded: LoadedContract; records: CaseRecord[]; ownFailures: Finding[]; unmet: OwnFailure[] };
}

const failuresOf = (subject: string, findings: Failure['finding'][]): Failure[] =>
  withEntries(
    findings.filter(({ severity }) => severity === 'fail'),
    { candidate: [] },
  ).map((finding) => ({ subject, finding }));

export async function concludeContract(
  planned: PlannedContract,
  results: Evaluation['cases'],
  { pending, suite }: Plan,
): Promise<ContractConclusion> {
  const { loaded, names } = planned;
  const { name, contract, lines } = loaded;
  const cases = results.flatMap(({ value }) => value ?? []);
  const used = new Set(cases.flatMap((each) => [...each.usage.used]));
  const errors = results.flatMap(({ error, value }) => error ?? value?.error ?? []);
  const base = await planned.base.catch(() => undefined);
  if (!base) return { name, findings: [], failures: [], errors, used };

  const facts = new Map(results.map(({ workload, value }) => [workload, value?.facts]));
  const judged = judgeContract(loaded, base, facts, (sameIn) => partnerOf(loaded, sameIn, suite.contracts)?.name);
  const declared: ContractWaivers = {
    workloads: [...contract.workloads, ...(base.contract?.workloads ?? [])],
    waiversOf: (workloads) => waiversFor(pending, names, workloads),
    retired: new Map(results.map(({ workload, value }) => [workload, value?.usage.retired ?? new Map()])),
  };
  const named = <F extends Rated>(findings: F[]): F[] => findings.map((finding) => ({ ...finding, contract: name }));
  const kept = cases.flatMap((each) => each.kept);
  const findings = await withReviews(waiveContractFindings(named(judged.findings), declared, used), kept);
  const failures = failuresOf(name, findings);
  const records = cases.flatMap(({ record }) => record ?? []);
  const unmet = named(judged.ownFailures.filter(({ severity }) => severity === 'fail'));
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
      records.length === results.length && failures.length === 0
        ? { loaded, records, unmet, ownFailures: collapse(unmet, lines) }
        : undefined,
  };
}

/** A migration retires a contract by naming it, or all of its cases. */
export async function concludeRemoved(
  name: string,
  { baseline, pending, selection }: Plan,
): Promise<ContractConclusion> {
  const written = await baseline.contractOf(name);
  const workloads = written ? withDefaults(written).workloads : [DEFAULT_WORKLOAD];
  const declared: ContractWaivers = {
    workloads,
    waiversOf: (some) => waiversFor(pending, selection.namesOf(name), some),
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
