import type { Contract } from '../../model/contract.js';
import type { Rated } from '../../model/draft.js';
import { memoize } from '../../model/memo.js';
import type { Snapshot } from '../../model/snapshot.js';
import { exitCodeOf, verdictOf } from '../../model/verdict.js';
import { damagedSnapshot, isAsMeant } from './damage/case.js';
import { candidateFixes, type Fix, onlyFor, withFix } from './fixes.js';
import type { Copy, Probe } from './probes.js';
import { findingsOn, type RecordedCase, withoutBudget } from './recorded-case.js';
import { WorkMeter } from './work-meter.js';

export interface ProbeOutcome {
  probe: Probe;
  /** The first copy that got through in each case. None: the probe was caught. */
  escapes: (Copy & { findings: Rated[] })[];
  /** Stops every one of `escapes`. */
  fix?: Fix;
}

const FEWEST_PROBES = 10;

/** Judges damaged outputs under one contract, until all are judged or the work allowed is done. */
export class Prober {
  /** The copies that were left out because the work allowed was done. */
  skipped = 0;
  private readonly meter = new WorkMeter();
  private readonly contract: Contract;

  /** A fix must pass all the `recorded` cases, whether or not they are probed. */
  constructor(
    contract: Contract,
    private readonly recorded: readonly RecordedCase[],
    private readonly failOn: 'fail' | 'review',
  ) {
    this.contract = withoutBudget(contract);
  }

  /** Every probe gets one copy judged before any gets a second. */
  async run(probes: readonly Probe[]): Promise<ProbeOutcome[]> {
    const outcomes = new Map<Probe, ProbeOutcome>();
    for (let round = 0, open = probes; open.length > 0; round++, open = open.filter(({ length }) => length > round)) {
      for (const probe of open) {
        const copy = probe[round] as Copy;
        const outcome = outcomes.get(probe) ?? { probe, escapes: [] };
        if (outcome.escapes.some(({ recorded }) => recorded === copy.recorded)) continue;
        if (this.meter.isSpent && (round > 0 || outcomes.size >= FEWEST_PROBES)) this.skipped++;
        else {
          const tried = await this.tryCopy(copy, outcome);
          if (tried) outcomes.set(probe, tried);
        }
      }
    }
    return [...outcomes.values()];
  }

  private async tryCopy(copy: Copy, outcome: ProbeOutcome): Promise<ProbeOutcome | undefined> {
    const { recorded, damage } = copy;
    const candidate = damagedSnapshot(this.contract, recorded.snapshot, damage);
    if (!isAsMeant(this.contract, recorded.snapshot, damage, candidate)) {
      this.meter.add(this.contract, recorded.snapshot, candidate, []);
      return undefined;
    }
    const findings = await this.judge(this.contract, recorded, candidate);
    if (this.fails(findings)) return outcome;

    const earlier = outcome.escapes.map((escaped): [RecordedCase, Snapshot] => [
      escaped.recorded,
      damagedSnapshot(this.contract, escaped.recorded.snapshot, escaped.damage),
    ]);
    const escapes = [...outcome.escapes, { ...copy, findings }];
    if (outcome.fix && (await this.stops(outcome.fix, [[recorded, candidate]]))) return { ...outcome, escapes };
    const fix = await this.firstFix(candidateFixes(damage, outcome.probe, this.contract, findings), [
      [recorded, candidate],
      ...earlier,
    ]);
    return { probe: outcome.probe, escapes, fix };
  }

  private async firstFix(candidates: Fix[], damaged: [RecordedCase, Snapshot][]): Promise<Fix | undefined> {
    for (const candidate of candidates) {
      const fix = await memoize(this, JSON.stringify(candidate), () => this.withoutFalseAlarm(candidate));
      if (fix && (await this.stops(fix, damaged))) return fix;
    }
    return undefined;
  }

  /** The fix as it passes every untouched output, if it can. */
  private async withoutFalseAlarm(fix: Fix): Promise<Fix | undefined> {
    const fixed = withFix(this.contract, fix);
    const passing: string[] = [];
    for (const recorded of this.recorded) {
      if (verdictOf(await this.judge(fixed, recorded, recorded.snapshot)) === 'pass') passing.push(recorded.workload);
    }
    if (passing.length === this.recorded.length) return fix;
    return passing.length > 0 ? onlyFor(fix, passing) : undefined;
  }

  private async stops(fix: Fix, damaged: [RecordedCase, Snapshot][]): Promise<boolean> {
    const fixed = withFix(this.contract, fix);
    for (const [recorded, candidate] of damaged) {
      if (!this.fails(await this.judge(fixed, recorded, candidate))) return false;
    }
    return true;
  }

  private fails(findings: Rated[]): boolean {
    return exitCodeOf(verdictOf(findings), this.failOn) !== 0;
  }

  private async judge(contract: Contract, recorded: RecordedCase, candidate: Snapshot): Promise<Rated[]> {
    const findings = await findingsOn(contract, recorded, candidate);
    this.meter.add(contract, recorded.snapshot, candidate, findings);
    return findings;
  }
}
