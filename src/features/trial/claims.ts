import type { TrialFact, TrialTask } from '../../model/schemas/trial.js';
import type { ClaimStatus, Claims } from '../../model/schemas/trial-claims.js';
import type { ArmComparison, FactSummary, TriedCase } from '../../model/schemas/trial-result.js';
import { counted, formatNumber, listed } from '../../model/wording.js';
import { needsAnswer, spanInPrompt } from './grade.js';
import { ARMS, type ValidPair } from './pairs.js';
import { sum } from './usage.js';

export interface TrialData {
  tasks: readonly TrialTask[];
  cases: readonly TriedCase[];
  pairs: readonly ValidPair[];
  facts: readonly FactSummary[];
}

/** Four claims that are judged apart: none of them follows from another. */
export function claimsOf(data: TrialData): Claims {
  return {
    mechanism: mechanism(data),
    quality: quality(data),
    economics: economics(data),
    authority: authority(data),
  };
}

function claim<Figures>({ pairs }: TrialData, [status, reason]: [ClaimStatus, string], figures: Figures) {
  return pairs.length > 0
    ? { status, reason, pairs: pairs.length, ...figures }
    : { status: 'unmeasured' as const, reason: 'No pair is valid.', pairs: 0, ...figures };
}

function countPairs({ pairs }: TrialData, test: (comparison: ArmComparison) => boolean): number {
  return pairs.filter(({ comparison }) => test(comparison)).length;
}

const outOf = (count: number, { pairs }: TrialData): string =>
  `${formatNumber(count)} of ${counted(pairs.length, 'pair')}`;

function mechanism(data: TrialData): Claims['mechanism'] {
  const shown = (arm: 'base' | 'candidate'): number => sum(data.pairs.map(({ arms }) => arms[arm].tokensShown));
  const tokens = { base: shown('base'), candidate: shown('candidate') };
  const fewer = countPairs(data, (comparison) => comparison.tokens < 0);
  const more = countPairs(data, (comparison) => comparison.tokens > 0);
  const hasSaved = sum(data.pairs.map(({ comparison }) => comparison.tokens)) < 0;
  const status = hasSaved ? (more > 0 ? 'inconclusive' : 'supported') : 'refuted';
  const reason =
    `The candidate showed ${counted(tokens.candidate, 'token')} and the base ${formatNumber(tokens.base)}: ` +
    `fewer in ${outOf(fewer, data)}${more > 0 ? `, more in ${formatNumber(more)}` : ''}.`;
  return claim(data, [status, reason], { tokens, fewer, more });
}

function quality(data: TrialData): Claims['quality'] {
  const { pairs, facts } = data;
  const losses = pairs.flatMap(({ task, arms, comparison }) =>
    arms.base.facts.filter(({ id }) => comparison.lost.includes(id)).map((fact) => ({ ...fact, task })),
  );
  const critical = losses.filter((fact) => fact.critical);
  // A base that always crashed was not outdone; it was not tried.
  const baseAnswered = ({ task }: FactSummary): boolean =>
    pairs.some((pair) => pair.task === task && !pair.arms.base.failure);
  const figures = {
    baseMet: sum(facts.map(({ met }) => met.base)),
    lost: losses.length,
    lostCritical: critical.length,
    gained: sum(pairs.map(({ comparison }) => comparison.gained.length)),
    supporting: sum(
      facts.filter((fact) => baseAnswered(fact) && takesOutput(fact, data)).map(({ met }) => met.candidate),
    ),
  };

  const names = (some: typeof losses): string => listed([...new Set(some.map(({ task, id }) => `${task}/${id}`))], 3);
  const more = figures.gained > 0 ? `, and ${formatNumber(figures.gained)} more` : '';
  const kept = `The candidate met ${formatNumber(figures.baseMet - figures.lost)} of the ${counted(figures.baseMet, 'fact')} that the base met${more}`;
  const judge = (): [ClaimStatus, string] => {
    if (critical.length > 0) return ['refuted', `${kept}. It missed the critical ${names(critical)}.`];
    if (losses.length > 0) return ['inconclusive', `${kept}. It missed ${names(losses)}, but nothing critical.`];
    if (figures.supporting === 0) return ['inconclusive', `${kept}, but none that takes an output to meet.`];
    return ['supported', `${kept}; ${formatNumber(figures.supporting)} took an output to meet.`];
  };
  return claim(data, judge(), figures);
}

/** Whether `none` shows that it takes an output to meet a fact. By crashing it shows that of no fact in the prompt. */
function takesOutput({ id, task: taskId, met }: FactSummary, { tasks, pairs }: TrialData): boolean {
  const task = tasks.find((other) => other.id === taskId) as TrialTask;
  const fact = task.facts.find((other) => other.id === id) as TrialFact;
  const hasAnswered = pairs.some((pair) => pair.task === taskId && !pair.arms.none.failure);
  return met.none === 0 && needsAnswer(fact) && (hasAnswered || spanInPrompt(task, fact) === undefined);
}

function economics(data: TrialData): Claims['economics'] {
  const count = (change: ArmComparison['usage']): number => countPairs(data, ({ usage }) => usage === change);
  const [fell, rose, mixed, unknown] = [count('fell'), count('rose'), count('mixed'), count(null)];
  const measured = data.pairs.length - unknown;
  const others = [
    [rose, 'rose'],
    [count('same'), 'stayed the same'],
    [mixed, 'moved between kinds of tokens'],
    [unknown, 'is not known'],
  ] as const;
  const reason = `${[
    `Reported usage fell in ${outOf(fell, data)}`,
    ...others.filter(([pairs]) => pairs > 0).map(([pairs, change]) => `${change} in ${formatNumber(pairs)}`),
  ].join(', ')}.`;
  const judge = (): [ClaimStatus, string] => {
    if (measured === 0)
      return ['unmeasured', 'In no pair did both arms report their usage. Fewer tokens prove no lower cost.'];
    if (fell === data.pairs.length) return ['supported', reason];
    return [fell + mixed + unknown === 0 ? 'refuted' : 'inconclusive', reason];
  };
  return claim(data, judge(), { measured, fell, rose });
}

function authority(data: TrialData): Claims['authority'] {
  const consumers = new Set(data.pairs.flatMap(({ arms }) => ARMS.map((arm) => arms[arm].receipt.consumerDigest)));
  const faults = [
    ...data.cases
      .filter(({ differences }) => differences.length > 0)
      .map(({ id, differences }) => `The two sides of ${id} differ in their ${differences.join(' and ')}.`),
    ...(consumers.size > 1 ? ['The consumer changed during the trial.'] : []),
  ];
  const same = `The same call, workload and consumer in ${outOf(data.pairs.length, data)}.`;
  return claim(data, faults.length > 0 ? ['refuted', faults.join(' ')] : ['supported', same], {});
}
