import type { ArmComparison, Usage } from '../../model/schemas/trial-result.js';

export const USAGE_KINDS = ['uncached', 'cached', 'output', 'cost'] as const;

export function sum(numbers: readonly number[]): number {
  // Rounded, so that 0.1 + 0.2 is no more than 0.3.
  return Number(numbers.reduce((total, number) => total + number, 0).toPrecision(14));
}

/** An amount that some call left out is unknown, not zero. Only `cached` is commonly left out for none. */
export function totalUsage(usages: readonly (Usage | null | undefined)[]): Usage | null {
  if (!usages.every((usage) => usage !== null && usage !== undefined)) return null;
  const reported = USAGE_KINDS.filter((kind) => {
    const reports = usages.filter((usage) => usage[kind] !== undefined).length;
    return reports > 0 && (kind === 'cached' || reports === usages.length);
  });
  const totals = reported.map((kind) => [kind, sum(usages.map((usage) => usage[kind] ?? 0))]);
  return totals.length > 0 ? Object.fromEntries(totals) : null;
}

/** By cost, if both report one. Kinds of tokens have different prices, so one is never set off against another. */
export function usageChange(base: Usage | null, candidate: Usage | null): ArmComparison['usage'] {
  if (!base || !candidate) return null;
  // A local model may report every call as free.
  const isPriced = base.cost !== undefined && candidate.cost !== undefined && base.cost + candidate.cost > 0;
  const kinds = USAGE_KINDS.filter(
    (kind) => (kind === 'cost') === isPriced && (base[kind] !== undefined || candidate[kind] !== undefined),
  );
  const isOneSided = kinds.some(
    (kind) => kind !== 'cached' && (base[kind] === undefined || candidate[kind] === undefined),
  );
  if (kinds.length === 0 || isOneSided) return null;
  const signs = kinds.map((kind) => Math.sign((candidate[kind] ?? 0) - (base[kind] ?? 0)));
  if (signs.includes(-1)) return signs.includes(1) ? 'mixed' : 'fell';
  return signs.includes(1) ? 'rose' : 'same';
}
