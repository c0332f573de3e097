import type { Arm, ArmComparison, ArmName, Pair, TriedCase } from '../../model/schemas/trial-result.js';
import { usageChange } from './usage.js';

export const ARMS = ['base', 'candidate', 'none'] as const;

export type Arms = Record<ArmName, Arm>;

export interface ValidPair extends Pair {
  arms: Arms;
  comparison: ArmComparison;
}

export function validPairs(pairs: readonly Pair[]): ValidPair[] {
  return pairs.filter((pair): pair is ValidPair => pair.valid);
}

export function perArm<T>(compute: (arm: ArmName) => T): Record<ArmName, T> {
  return { base: compute('base'), candidate: compute('candidate'), none: compute('none') };
}

export function factsMet({ facts }: Arm): string[] {
  return facts.filter(({ met }) => met).map(({ id }) => id);
}

export function compareArms({ base, candidate }: Arms, tried: TriedCase): ArmComparison {
  const [before, after] = [factsMet(base), factsMet(candidate)];
  const lost = before.filter((id) => !after.includes(id));
  const either = new Set([...before, ...after]).size;
  // A shorter timestamp or random id is no saving.
  const isSameOutput = tried.base === tried.candidate && base.hops === candidate.hops;
  return {
    overlap: either === 0 ? 1 : (before.length - lost.length) / either,
    lost,
    gained: after.filter((id) => !before.includes(id)),
    tokens: isSameOutput ? 0 : candidate.tokensShown - base.tokensShown,
    usage: usageChange(base.usage, candidate.usage),
  };
}
