import { proseOf, select } from '../../compare/select.js';
import { viewOf } from '../../compare/view.js';
import { formatOf, isStructured } from '../../formats/document.js';
import { type Contract, labelOf } from '../../model/contract.js';
import type { Rated } from '../../model/draft.js';
import type { Snapshot } from '../../model/snapshot.js';
import { valueAt } from '../../model/value.js';

/** About four seconds. The unit is the time to decode and judge one character of JSON. */
const MOST_WORK = 50_000_000;
const COST = { judgement: 4_000, jsonAgain: 0.2, text: 3, otherFormat: 8, pattern: 1, instruction: 50 };

/** Estimates the work done from sizes, not from a clock, so that a seed gives the same sample on every machine. */
export class WorkMeter {
  private work = 0;
  private readonly decoded = new WeakSet<object>();

  get isSpent(): boolean {
    return this.work > MOST_WORK;
  }

  add(contract: Contract, base: Snapshot, candidate: Snapshot, findings: readonly Rated[]): void {
    const { require, digests, instructions, volatile, projections } = contract;
    const patterns =
      JSON.stringify([require, digests, instructions, volatile, projections]).split('"pattern":').length - 1;
    // Only JSON has a parser in the engine. The formats with a size limit of their own are the slow ones.
    const first = formatOf(contract).mostBytes ? COST.otherFormat : 1;
    for (const capture of [candidate, ...Object.values(candidate.outputs ?? {})]) {
      if (!capture) continue;
      const decoding = this.decoded.has(capture) ? COST.jsonAgain : first;
      this.work += capture.stdout.length * ((isStructured(contract) ? decoding : COST.text) + patterns * COST.pattern);
      this.decoded.add(capture);
    }
    this.work += COST.judgement + COST.instruction * comparedProse(contract, base, findings);
  }
}

/** The length of the instructions in which obligations were looked for. */
function comparedProse(contract: Contract, base: Snapshot, findings: readonly Rated[]): number {
  const view = viewOf(base, contract);
  if (!view) return 0;
  const rewritten = findings.filter(({ rule }) => rule === 'obligation-lost' || rule === 'instruction-changed');
  const values = [
    ...new Set(rewritten.map(({ location }) => (location && valueAt(view.masked, location)) ?? null)),
    ...contract.instructions
      .filter((selector) => rewritten.some(({ path }) => path === labelOf(selector)))
      .flatMap((selector) => select(view, selector).map(({ value }) => value)),
  ];
  return proseOf(values).length;
}
