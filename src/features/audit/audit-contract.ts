import { countTokens } from '../../measure/tokens.js';
import type { Contract } from '../../model/contract.js';
import { verdictOf } from '../../model/verdict.js';
import { reformattedControl, untouchedControl, weakenedControl } from './controls.js';
import { DAMAGE_KINDS } from './damage/damage.js';
import { lineOf } from './fixes.js';
import { type ProbeOutcome, Prober } from './prober.js';
import { probesOf } from './probes.js';
import type { RecordedCase } from './recorded-case.js';
import { type ContractAudit, type Control, type Survivor, type Tally, tallyOf } from './result.js';

export interface AuditedContract {
  name: string;
  file: string;
  /** `stderr` or an entry of `files`, if that is audited in place of stdout. */
  output?: string;
  contract: Contract;
  /** Every case that has a record. */
  recorded: RecordedCase[];
  /** The workloads to audit. */
  workloads: string[];
}

export interface ContractResult {
  summary: ContractAudit;
  survivors: Survivor[];
  controls: Control[];
}

export async function auditContract(
  { name, file, output, contract, recorded, workloads }: AuditedContract,
  seed: number,
  failOn: 'fail' | 'review',
): Promise<ContractResult> {
  const controls: Control[] = [];
  const sound: RecordedCase[] = [];
  for (const recordedCase of recorded) {
    const untouched = await untouchedControl(contract, recordedCase);
    if (untouched.ok) sound.push(recordedCase);
    if (!workloads.includes(recordedCase.workload)) continue;
    controls.push(untouched, ...(untouched.ok ? [await reformattedControl(contract, recordedCase)] : []));
  }
  controls.push(weakenedControl(name, contract));

  const cases = sound.filter(({ workload }) => workloads.includes(workload));
  const probes = probesOf(contract, cases, seed);
  const prober = new Prober(contract, sound, failOn);
  const outcomes = await prober.run(probes);
  const kinds = DAMAGE_KINDS.map((kind): [string, Tally] => [
    kind,
    tallyOfOutcomes(outcomes.filter(({ probe }) => probe[0].damage.kind === kind)),
  ]);
  const copies = probes.reduce((sum, { length }) => sum + length, 0);
  return {
    summary: {
      name,
      file,
      output,
      cases: [...new Set(cases.map(({ id }) => id))],
      ...tallyOfOutcomes(outcomes),
      kinds: Object.fromEntries(kinds.filter(([, { tried }]) => tried > 0)),
      ...(prober.skipped > 0 && { sampled: { distinct: probes.length, copies, skipped: prober.skipped } }),
    },
    survivors: outcomes
      .filter(({ escapes }) => escapes.length > 0)
      .map((outcome) => survivorOf(name, contract, outcome))
      .map((survivor) => (output ? { ...survivor, output } : survivor)),
    controls,
  };
}

function tallyOfOutcomes(outcomes: ProbeOutcome[]): Tally {
  return tallyOf(outcomes.length, outcomes.filter(({ escapes }) => escapes.length === 0).length);
}

function survivorOf(name: string, { tokenizer }: Contract, { probe, escapes, fix }: ProbeOutcome): Survivor {
  const { kind, path, quote, detailOf } = probe[0].damage;
  const tokensIn = (recordedCase: RecordedCase): number => {
    const hits = probe.filter(({ recorded }) => recorded === recordedCase).map(({ damage }) => damage.hit);
    // One cut takes in the other.
    return countTokens(
      kind === 'truncate' ? hits.reduce((a, b) => (a.length > b.length ? a : b)) : hits.join(''),
      tokenizer,
    );
  };
  return {
    contract: name,
    cases: [...new Set(escapes.map(({ recorded }) => recorded.id))].sort(),
    output: detailOf ? 'detail' : 'view',
    kind,
    path,
    quote,
    tokens: Math.max(...escapes.map(({ recorded }) => tokensIn(recorded))),
    verdict: escapes.some(({ findings }) => verdictOf(findings) === 'pass') ? 'pass' : 'review',
    fix: fix ? lineOf(fix) : null,
  };
}
