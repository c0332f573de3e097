import { redactOutput } from '../compare/redact.js';
import { type View, viewOf } from '../compare/view.js';
import type { Contract, Reading } from '../model/contract.js';
import type { Draft, Rated } from '../model/draft.js';
import { memoize } from '../model/memo.js';
import { aboutOutput } from '../model/outputs.js';
import type { LossReader } from '../model/reader.js';
import type { Snapshot } from '../model/snapshot.js';
import { canonicalJson } from '../model/value.js';
import { budgetGrowth } from '../rules/budget-growth.js';
import type { CaseRuns, Comparison } from '../rules/shared/comparison.js';
import { detailView } from '../rules/shared/projection-detail.js';
import { isOtherFormat, judgeAcrossFormats } from './across-formats.js';
import { runChecks } from './checks.js';
import { judgeContent } from './content.js';
import { mergeFindings, rate } from './rate.js';
import { type Destinations, noWaiverUsage, type Waiver, type WaiverUsage, waiveCase } from './waive.js';
import type { JudgedOutputs } from './waivers/outputs.js';

export interface CaseInput {
  workload: string;
  /** For stderr or a file: its name, and its key in the command's contract. */
  output?: { name: string; key: string };
  /** The working contract. */
  contract: Contract;
  candidate: Snapshot;
  /** Without it, only the promises that need no comparison are checked. */
  base?: Snapshot;
  /** The contract that the baseline was recorded under. */
  baseContract?: Contract;
  /** How the candidate is read, if not as `contract` says: two saved outputs may differ in format. */
  candidateReading?: Reading;
  /** The candidate's run on the base's copy of an edited workload. It is compared in place of `candidate`. */
  rerun?: Snapshot;
  /** What the caller found about the baseline and the workload, to be waived with the rest. */
  circumstances?: Draft[];
  waivers?: readonly Waiver[];
  /** The other outputs that a waiver's `movedTo` names. */
  destinations?: (named: { contract?: string; output?: string }) => View | undefined;
  /** Without it, no contract's `reader` is asked. */
  reader?: LossReader;
}

export interface Judgement {
  findings: Rated[];
  usage: WaiverUsage;
  outputs: JudgedOutputs;
  /** The two outputs as they were aligned, if the candidate could be decoded. */
  comparison?: Comparison;
}

export function isSameContract(left: Contract, right: Contract): boolean {
  const spellingOf = (contract: Contract): string => memoize(contract, 'spelling', () => canonicalJson(contract));
  return spellingOf(left) === spellingOf(right);
}

/** The one pure function behind every verdict on an output. */
export async function judge(input: CaseInput): Promise<Judgement> {
  const { workload, contract, candidate, base, baseContract, rerun, circumstances = [], waivers = [] } = input;
  const isJudgedTwice = base && baseContract && (rerun || !isSameContract(baseContract, contract));
  const passes: CaseRuns[] = [
    ...(isJudgedTwice ? [{ contract: baseContract, workload, base, candidate: rerun ?? candidate }] : []),
    { contract, workload, base: rerun ? undefined : base, candidate },
  ];

  const printed = { base: isJudgedTwice ? baseContract : contract, candidate: input.candidateReading ?? contract };
  let findings: Rated[] = rate(circumstances, contract);
  let comparison: Comparison | undefined;
  const comparisons: Comparison[] = [];
  for (const pass of passes) {
    const content = await judgeAcrossFormats(pass, printed, input.reader);
    // What is wrong only by a promise that the change gives up can be declared.
    findings = findings.concat(
      pass.contract === contract ? content.findings : content.findings.map(({ blocked: _, ...rest }) => rest),
    );
    if (!content.comparison && !content.isFreeText) continue;
    if (content.comparison) comparisons.push(content.comparison);
    if (!comparison?.base || content.comparison?.base) comparison = content.comparison;
    // The working contract's ceiling applies, at the higher of the two contracts' severities.
    const budget = [
      ...(await growthOf(pass, input)),
      ...(pass.candidate === candidate ? await runChecks('onSize', { contract, workload, base, candidate }) : []),
    ];
    findings = findings.concat(rate(budget, pass.contract));
  }

  const { output } = input;
  if (output) findings = findings.map((finding) => aboutOutput(finding, output.key, output.name));
  const usage = noWaiverUsage();
  // A migration may declare a new format by the finding that the old one is broken.
  for (const waiver of isOtherFormat(contract, printed.base) ? waivers : []) {
    if (waiver.entry.rule !== 'format-broken') continue;
    usage.used.add(waiver.entry);
    usage.retired.set('format', waiver);
  }
  const compared = rerun ?? candidate;
  const views = [
    viewOf(compared, contract),
    ...contract.projections.map((projection) => detailView(compared, projection, contract)),
  ];
  const outputs = {
    base: comparison?.base?.view,
    candidate: views.filter((view) => view !== undefined),
    identity: comparison?.contract.identity,
  };
  const viewsAt: Destinations = (named) =>
    (named.contract ?? named.output) ? [input.destinations?.(named) ?? []].flat() : outputs.candidate;
  const waived = await waiveCase(mergeFindings(findings), waivers, { outputs, comparisons, viewsAt }, usage);
  return { findings: waived, usage, outputs, comparison };
}

async function growthOf({ contract, base, candidate }: CaseRuns, input: CaseInput): Promise<Draft[]> {
  if (!base || base.aborted) return [];
  // A pattern that the change adds to `redact` must not hide growth from the baseline's contract.
  const seen = (snapshot: Snapshot): Snapshot =>
    snapshot.unredacted === undefined || contract === input.contract
      ? snapshot
      : { stdout: redactOutput(snapshot.unredacted, contract, contract.redact), exit: snapshot.exit };
  const growth = budgetGrowth(contract, input.workload, seen(base), seen(candidate));
  const isRepair =
    growth.length > 0 && input.baseContract && (await repairs(input.baseContract, input.workload, base, candidate));
  if (!isRepair) return growth;
  const next =
    'The baseline breaks its own contract, and this change repairs it. Make sure that the repair is all that grew.';
  return growth.map((draft) => ({ ...draft, atMost: 'review', next }));
}

/** Putting back what a broken baseline lacks needs no justification. */
async function repairs(contract: Contract, workload: string, base: Snapshot, candidate: Snapshot): Promise<boolean> {
  const breaks = async (snapshot: Snapshot): Promise<boolean> => {
    const { findings } = await judgeContent(contract, workload, undefined, snapshot);
    return findings.some(({ severity, budget }) => severity === 'fail' && !budget);
  };
  return (await breaks(base)) && !(await breaks(candidate));
}
