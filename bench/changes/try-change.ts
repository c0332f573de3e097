import { judge } from '../../src/judge/judge.js';
import { detailKey, withDefaults } from '../../src/model/contract.js';
import type { Snapshot } from '../../src/model/snapshot.js';
import { verdictOf } from '../../src/model/verdict.js';
import type { Change, Printed } from './change.js';
import { changeOfDocument } from './documents.js';
import { Random } from './random.js';
import { changeOfRecords } from './records.js';
import { changeOfSettings } from './settings.js';

export interface Outcome {
  seed: number;
  change: Change;
  findings: string[];
  error?: 'false pass' | 'false alarm';
}

const RANKS = ['pass', 'review', 'fail'];

/** Generates the change of this seed, judges it, and holds the verdict against the oracle's. */
export async function tryChange(seed: number): Promise<Outcome> {
  const random = new Random(Math.imul(seed, 0x2545f491));
  const generate = random.oneIn(4) ? changeOfDocument : random.oneIn(15) ? changeOfSettings : changeOfRecords;
  const change = generate(random);
  const contract = withDefaults({ cli: ['tool'], budget: { growth: 'off' }, ...change.contract });
  const snapshotOf = ({ view, detail = '' }: Printed): Snapshot => ({
    stdout: view,
    exit: 0,
    outputs: Object.fromEntries(
      contract.projections.map((projection) => [detailKey(projection), { stdout: detail, exit: 0 }]),
    ),
  });
  const [base, candidate] = [snapshotOf(change.base), snapshotOf(change.candidate)];
  const { findings } = await judge({ workload: 'default', contract, base, candidate });
  const rank = RANKS.indexOf(verdictOf(findings));
  const [isTooMild, isTooHarsh] = [rank < RANKS.indexOf(change.atLeast), rank > RANKS.indexOf(change.atMost)];
  return {
    seed,
    change,
    findings: findings.map(
      ({ severity, rule, location, message }) => `${severity} ${rule} ${location?.join('.') ?? ''} ${message}`,
    ),
    error: isTooMild ? 'false pass' : isTooHarsh ? 'false alarm' : undefined,
  };
}
