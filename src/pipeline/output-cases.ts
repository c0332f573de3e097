import type { CaseInput } from '../judge/judge.js';
import { mayBeSilent } from '../model/contract.js';
import { type GuardedOutput, guardedOutputs, successorOf } from '../model/outputs.js';
import type { Snapshot } from '../model/snapshot.js';
import { outputAdded } from '../rules/content-added.js';
import { outputMissing } from '../rules/required-missing.js';

export type OutputCase = CaseInput & Required<Pick<CaseInput, 'output'>>;

const UNWRITTEN: Snapshot = { stdout: '', exit: 0, isUnwritten: true };

/** A case of its own for stderr and for each file that either contract guards. */
export function outputCases(input: CaseInput): OutputCase[] {
  const { contract, baseContract, workload, base, candidate, rerun } = input;
  if (candidate.aborted || rerun?.aborted || !candidate.outputs) return [];
  const [now, before] = [guardedOutputs(contract), baseContract && base ? guardedOutputs(baseContract) : []];
  const names = [...new Set([base, candidate, rerun].flatMap((side) => Object.keys(side?.outputs ?? {})))].sort();
  const dropped = before.filter(({ key }) => !successorOf(key, contract));
  // A path that holds a value which was not saved names no file.
  const isNamed = ({ key }: GuardedOutput): boolean =>
    !candidate.unsaved || !key.includes(`{${candidate.unsaved.name}}`);

  return [...now, ...dropped].filter(isNamed).flatMap((guarded) => {
    const { key, isSingle, matches } = guarded;
    const isDemanded = isSingle && now.includes(guarded) && !mayBeSilent({ exit: contract.exit }, workload);
    return [...new Set([...names.filter(matches), ...(isDemanded ? [key] : [])])].map((name) => {
      const [was, is, onBaseCopy] = [base, candidate, rerun ?? candidate].map(
        (side) => side?.outputs?.[name] ?? undefined,
      );
      const isMissing = (was && !onBaseCopy) || (isDemanded && !is);
      const side = (output: Snapshot | undefined, { partners }: Snapshot): Snapshot =>
        output ? { ...output, name, partners } : UNWRITTEN;
      const earlier = before.find(
        (old) => (old.key === key || successorOf(old.key, contract) === guarded) && old.matches(name),
      );
      return {
        ...input,
        output: { key, name },
        contract: guarded.contract,
        baseContract: earlier?.contract,
        base: was,
        candidate: side(is, candidate),
        rerun: rerun && side(onBaseCopy, rerun),
        circumstances: isMissing
          ? [outputMissing(name, was, isSingle)]
          : earlier && is && !was
            ? [outputAdded(name)]
            : [],
      };
    });
  });
}
