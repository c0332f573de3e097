import { type Contract, limitFor } from '../../model/contract.js';
import type { Limit } from '../../model/schemas/contract.js';
import { type Metric, namedMetrics } from '../../model/sizes.js';
import { canonicalJson } from '../../model/value.js';
import { collapseWhitespace, formatNumber } from '../../model/wording.js';
import { growthLimits, unitSections } from './budget.js';
import { keepsSelector } from './weakened-promises.js';
import type { ContractVersions, LooserEdit } from './weakening.js';
import { sharedWorkloads } from './weakening.js';

type OptionalLimits = Partial<Record<Metric, Limit>> | undefined;

const NEXT = 'Undo the edit, or justify it with `contract accept`.';

export function budgetEdits(edit: ContractVersions): LooserEdit[] {
  const { before, after } = edit;
  const growth = [growthLimits(before), growthLimits(after)] as const;
  const growthEdits = raises('growth', ...growth, edit).map(({ raise: _, ...rest }): LooserEdit => rest);
  if (growthEdits.length === 0 && namedMetrics(growth[0]).length > 0 && growth[1].percent > growth[0].percent) {
    growthEdits.push({
      key: 'budget.growth',
      message: `\`budget.growth\` was raised from ${growth[0].percent}% to ${growth[1].percent}%.`,
      next: NEXT,
    });
  }
  return [
    ...raises('max', before.budget.max, after.budget.max, edit),
    ...growthEdits,
    ...perUnitEdits(edit),
    ...eachEdits(edit),
    ...hardEdits(edit),
  ];
}

function raises(
  section: keyof Contract['budget'],
  was: OptionalLimits,
  is: OptionalLimits,
  edit: ContractVersions,
): LooserEdit[] {
  const key = `budget.${section}`;
  const workloads = sharedWorkloads(edit);
  return namedMetrics(was).flatMap(([metric, old]): LooserEdit[] => {
    const now = is?.[metric];
    if (now === undefined)
      return [{ key, message: `The limit on ${metric} under \`${key}\` was removed.`, next: NEXT }];
    const isShared = typeof old === 'number' && typeof now === 'number';
    return (isShared ? [undefined] : workloads).flatMap((workload) => {
      const [from, to] = [limitFor(old, workload ?? ''), limitFor(now, workload ?? '')];
      if (from === undefined || to === undefined || to <= from) return [];
      return {
        key,
        message: `\`${key}\` was raised from ${formatNumber(from)} to ${formatNumber(to)} ${metric}${workload ? ` for ${workload}` : ''}.`,
        next: NEXT,
        budget: { metric, limit: from, measured: to, increase: to - from },
        raise: { metric, by: to - from },
        workload,
      };
    });
  });
}

function perUnitEdits(edit: ContractVersions): LooserEdit[] {
  const now = new Map(unitSections(edit.after));
  return unitSections(edit.before).flatMap(([unit, was]) =>
    raises('perUnit', was, now.get(unit), edit).map((raise) =>
      unit === undefined ? raise : { ...raise, message: `For ${unit}: ${raise.message}`, edited: unit },
    ),
  );
}

function eachEdits(edit: ContractVersions): LooserEdit[] {
  const paths = Object.entries(edit.after.budget.each ?? {});
  return Object.entries(edit.before.budget.each ?? {}).flatMap(([path, was]) => {
    const [, is] = paths.find(([other]) => keepsSelector(path, [other])) ?? [];
    return raises('each', was, is, edit).map((raise) => ({ ...raise, path }));
  });
}

function hardEdits(edit: ContractVersions): LooserEdit[] {
  const [was, is] = [edit.before.budget.hard, edit.after.budget.hard];
  if (!was) return [];
  const hasNewSource = !is || collapseWhitespace(is.source) !== collapseWhitespace(was.source);
  if (is && hasNewSource && canonicalJson(namedMetrics(is)) === canonicalJson(namedMetrics(was))) {
    return [
      {
        key: 'budget.hard',
        message: "The hard limit's `source` was edited.",
        next: NEXT,
        before: was.source,
        after: is.source,
      },
    ];
  }
  return raises('hard', was, is, edit).map(({ raise: _, ...rest }) => ({
    ...rest,
    next: 'Undo the edit, or give the limit a new `source` and justify it with `contract accept`. The old limit binds this change.',
    ...(!hasNewSource && { blocked: 'the limit still has its old `source`' }),
  }));
}
