import type { Contract } from '../model/contract.js';
import type { Draft, Rated } from '../model/draft.js';
import type { Snapshot } from '../model/snapshot.js';
import { canonicalJson } from '../model/value.js';
import { viewOf } from '../output/view.js';
import { budgetExceeded, budgetGrowth } from '../rules/budget.js';
import type { Comparison } from '../rules/comparison.js';
import { detailView } from '../rules/projection-detail.js';
import { judgeContent } from './content.js';
import { mergeFindings, rate } from './rate.js';
import { emptyLedger, type Ledger, type Waiver, waive } from './waive.js';

export interface CaseInput {
  workload: string;
  /** The working contract. */
  contract: Contract;
  candidate: Snapshot;
  /** Without it, only the promises that need no comparison are checked. */
  base?: Snapshot;
  /** The contract that the baseline was recorded under. */
  baseContract?: Contract;
  /** The candidate's run on the base's copy of an edited workload. It is compared in place of `candidate`. */
  rerun?: Snapshot;
  /** What the caller found about the baseline and the workload, to be waived with the rest. */
  circumstances?: Draft[];
  waivers?: readonly Waiver[];
}

export interface Judgement {
  findings: Rated[];
  ledger: Ledger;
  /** The two outputs as they were aligned, if the candidate could be decoded. */
  comparison?: Comparison;
}

/** The one pure function behind every verdict on an output. */
export async function judge(input: CaseInput): Promise<Judgement> {
  const { workload, contract, candidate, base, baseContract, rerun, circumstances = [], waivers = [] } = input;
  const isJudgedTwice = base && baseContract && (rerun || canonicalJson(baseContract) !== canonicalJson(contract));
  const passes = [
    ...(isJudgedTwice ? [{ contract: baseContract, base, candidate: rerun ?? candidate }] : []),
    { contract, base: rerun ? undefined : base, candidate },
  ];

  let findings: Rated[] = rate(circumstances, contract);
  let comparison: Comparison | undefined;
  for (const pass of passes) {
    const content = await judgeContent(pass.contract, workload, pass.base, pass.candidate);
    findings = findings.concat(content.findings);
    if (!content.comparison) continue;
    if (!comparison?.base || content.comparison.base) comparison = content.comparison;
    const growth =
      pass.base && !pass.base.aborted ? budgetGrowth(pass.contract, workload, pass.base, pass.candidate) : [];
    const isRepair =
      growth.length > 0 &&
      baseContract &&
      (await repairs(baseContract, workload, pass.base as Snapshot, pass.candidate));
    // The working contract's ceiling applies; raising the base's is judged as a contract edit.
    const ceiling = pass.contract === contract ? budgetExceeded(contract, workload, base, candidate) : [];
    findings = findings.concat(
      rate(
        [
          ...growth.map((draft): Draft => (isRepair ? { ...draft, atMost: 'note', next: undefined } : draft)),
          ...ceiling,
        ],
        pass.contract,
      ),
    );
  }

  const ledger = emptyLedger();
  const compared = rerun ?? candidate;
  const views = [
    viewOf(compared, contract),
    ...contract.projections.map((projection) => detailView(compared, projection, contract)),
  ];
  const evidence = { base: comparison?.base?.view, candidate: views.filter((view) => view !== undefined) };
  return { findings: waive(mergeFindings(findings), waivers, evidence, ledger), ledger, comparison };
}

/** Putting back what a broken baseline lacks is not growth. */
async function repairs(contract: Contract, workload: string, base: Snapshot, candidate: Snapshot): Promise<boolean> {
  const breaks = async (snapshot: Snapshot): Promise<boolean> => {
    const { findings } = await judgeContent(contract, workload, undefined, snapshot);
    return findings.some(({ severity, rule }) => severity === 'fail' && rule !== 'hard-limit');
  };
  return (await breaks(base)) && !(await breaks(candidate));
}
