import { judge } from '../../judge/judge.js';
import type { Contract } from '../../model/contract.js';
import type { Rated } from '../../model/draft.js';
import type { Snapshot } from '../../model/snapshot.js';

export interface RecordedCase {
  id: string;
  workload: string;
  snapshot: Snapshot;
}

/** What the gate would find, were `candidate` printed in place of the recorded output. */
export async function findingsOn(
  contract: Contract,
  { workload, snapshot }: RecordedCase,
  candidate: Snapshot,
): Promise<Rated[]> {
  const { partners } = snapshot;
  const judged = partners ? { ...candidate, partners } : candidate;
  return (await judge({ workload, contract, base: snapshot, candidate: judged })).findings;
}

/** Damage that happens to be a few tokens longer was not noticed as damage. */
export function withoutBudget(contract: Contract): Contract {
  return { ...contract, budget: { growth: 'off' } };
}
