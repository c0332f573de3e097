import { collapse } from '../../src/judge/collapse.js';
import { judge } from '../../src/judge/judge.js';
import { waiversFor } from '../../src/judge/waive.js';
import { detailKey, withDefaults } from '../../src/model/contract.js';
import { briefly } from './project.js';

export function contractOf(keys = {}) {
  return withDefaults({ cli: ['tool'], format: 'json', budget: { growth: 'off' }, ...keys });
}

const captureOf = (output) => ({ stdout: typeof output === 'string' ? output : JSON.stringify(output), exit: 0 });

/** An output is text, a JSON value, or `[view, detail]` under a projection. */
function snapshotOf(output, contract) {
  const [projection] = contract.projections;
  if (!projection) return captureOf(output);
  const [view, detail] = output;
  return { ...captureOf(view), outputs: { [detailKey(projection)]: detail === null ? null : captureOf(detail) } };
}

/** Judges in this process, for tables that would be slow through the CLI. `allow` is a pending migration's. */
export async function findings(keys, base, candidate, allow = []) {
  const contract = contractOf(keys);
  const migration = { id: 'declared', file: 'declared.yaml', reason: 'Intended.', cases: ['tool'], allow, lines: [] };
  const judgement = await judge({
    workload: 'default',
    contract,
    base: base === undefined ? undefined : snapshotOf(base, contract),
    candidate: snapshotOf(candidate, contract),
    waivers: waiversFor([migration], ['tool'], ['default']),
  });
  return collapse(judgement.findings);
}

export async function judged(...args) {
  return briefly({ cases: [], findings: await findings(...args) });
}
