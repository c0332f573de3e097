import type { TrialTask } from '../../model/schemas/trial.js';
import type { ArmName, FactSummary, Worth } from '../../model/schemas/trial-result.js';
import { factsMet, perArm, type ValidPair } from './pairs.js';
import { sum } from './usage.js';

const EFFECTIVE_FROM = 0.25;
const MARGINAL_FROM = 0.05;

/** The facts of every task that has a valid pair. */
export function summarizeFacts(tasks: readonly TrialTask[], pairs: readonly ValidPair[]): FactSummary[] {
  return tasks.flatMap((task) => {
    const own = pairs.filter((pair) => pair.task === task.id);
    return (own.length > 0 ? task.facts : []).map(({ id, critical = false }) => {
      const met = perArm((arm) => own.filter(({ arms }) => factsMet(arms[arm]).includes(id)).length);
      return { id, task: task.id, critical, class: classOf(met, own.length), met, pairs: own.length };
    });
  });
}

function classOf({ candidate, none }: FactSummary['met'], pairs: number): FactSummary['class'] {
  if (candidate !== none) return candidate > none ? 'discriminating' : 'inverse';
  return 2 * candidate >= pairs ? 'both-pass' : 'both-fail';
}

/** What the candidate's output adds over no output at all. */
export function worthOf(facts: readonly FactSummary[], pairs: readonly ValidPair[]): Worth | null {
  if (facts.length === 0) return null;
  const graded = sum(facts.map((fact) => fact.pairs));
  const metBy = (arm: ArmName, some = facts): number => sum(some.map(({ met }) => met[arm]));
  const gainIn = (some: readonly FactSummary[]): number => metBy('candidate', some) - metBy('none', some);
  const benefit = gainIn(facts) / graded;
  const tasks = [...new Set(facts.map(({ task }) => task))];
  const tasksImproved = tasks.filter((id) => gainIn(facts.filter(({ task }) => task === id)) > 0).length;
  const withFacts = pairs.filter(({ task }) => tasks.includes(task));
  const addedTokens =
    sum(withFacts.map(({ arms }) => arms.candidate.tokensShown - arms.none.tokensShown)) / withFacts.length;
  return {
    passRate: perArm((arm) => metBy(arm) / graded),
    benefit,
    perThousandTokens: addedTokens > 0 ? (1000 * benefit) / addedTokens : null,
    tasksImproved,
    tasks: tasks.length,
    label: labelOf(benefit, 2 * tasksImproved > tasks.length),
  };
}

export function labelOf(benefit: number, doMostTasksImprove: boolean): Worth['label'] {
  if (benefit >= EFFECTIVE_FROM && doMostTasksImprove) return 'effective';
  if (benefit >= MARGINAL_FROM) return 'marginal';
  return benefit < 0 ? 'harmful' : 'ineffective';
}
