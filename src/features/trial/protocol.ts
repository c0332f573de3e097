import { whyUnavailable } from '../../baselines/baseline.js';
import { digestOf } from '../../compare/digest.js';
import { contractNameOf } from '../../model/case-id.js';
import type { CheckOptions } from '../../model/options.js';
import { InvalidInput } from '../../model/problem.js';
import type { TrialTask } from '../../model/schemas/trial.js';
import type { ArmName, Protocol } from '../../model/schemas/trial-result.js';
import { canonicalJson } from '../../model/value.js';
import { captureCases } from '../../pipeline/capture.js';
import { type CaseOutputs, outputsOf, type TrialOutput } from '../../pipeline/evidence/outputs.js';
import { withPlan } from '../../pipeline/plan.js';
import type { Suite } from '../../pipeline/suite.js';
import { baselineName } from '../../render/summary.js';
import { expand } from '../../targets/placeholders.js';
import type { Trial } from './trial-file.js';

export interface PlannedPair {
  task: TrialTask;
  repeat: number;
  order: ArmName[];
  outputs: CaseOutputs;
}

/** All that is fixed before the first call. */
export interface FrozenTrial {
  protocol: Protocol;
  protocolDigest: string;
  baseline: string;
  pairs: PlannedPair[];
}

const ORDERS: ArmName[][] = [
  ['base', 'candidate', 'none'],
  ['base', 'none', 'candidate'],
  ['candidate', 'base', 'none'],
  ['candidate', 'none', 'base'],
  ['none', 'base', 'candidate'],
  ['none', 'candidate', 'base'],
];

/** Gets both sides of every task's case, and judges neither. */
export async function freeze(trial: Trial, suite: Suite, options: CheckOptions): Promise<FrozenTrial> {
  const cases = [...new Set(trial.tasks.map((task) => task.case))];
  const { baseline, results } = await withPlan(suite, { ...options, cases }, async (plan) => ({
    baseline: plan.baseline.description,
    results: await captureCases(plan, (captured) => {
      if (whyUnavailable(captured.baseCase)) throw whyUnavailable(captured.baseCase);
      return outputsOf(captured);
    }),
  }));
  const usable = (id: string): CaseOutputs => {
    const { value: outputs, error } = results.find((result) => result.id === id) ?? {};
    if (outputs && 'tried' in outputs) return outputs;
    if (outputs) throw new InvalidInput(outputs.unusable);
    const own = suite.errors.find(({ file }) => file?.startsWith(`contracts/${contractNameOf(id)}.`));
    const problem = error ?? own ?? suite.errors[0];
    throw new InvalidInput(`${id} could not be run. ${problem?.message}`, { file: problem?.file, line: problem?.line });
  };

  const { repeats, seed, tasks } = trial;
  const protocol: Protocol = {
    trialDigest: trial.digest,
    provenance: trial.consumer.provenance ?? 'scripted',
    ...(trial.reader && { readerProvenance: trial.reader.provenance ?? 'scripted' }),
    repeats,
    seed,
    tasks: tasks.map((task) => ({ id: task.id, case: task.case, compare: task.compare, count: task.count })),
    cases: cases.map((id) => usable(id).tried),
  };
  const pairs = tasks.flatMap((task) =>
    Array.from({ length: repeats }, (_, index) => ({
      task,
      repeat: index + 1,
      order: orderOf(seed, task.id, index),
      outputs: usable(task.case),
    })),
  );
  return { protocol, protocolDigest: digestOf(canonicalJson(protocol)), baseline: baselineName({ baseline }), pairs };
}

/** Every six repeats use each order once, so that no arm gains from always following a warm cache. */
function orderOf(seed: number, task: string, index: number): ArmName[] {
  const rank = (order: ArmName[]): string => digestOf(`${seed} ${task} ${Math.floor(index / ORDERS.length)} ${order}`);
  return ORDERS.toSorted((a, b) => (rank(a) < rank(b) ? -1 : 1))[index % ORDERS.length] as ArmName[];
}

export function promptsOf({ task, outputs }: PlannedPair, arm: ArmName): string[] {
  return promptsFor(task, arm === 'none' ? { view: '', details: [] } : outputs[arm]);
}

/** The first prompt, then one for each hop. A detail replaces the view, unless the prompt has a place for it. */
export function promptsFor({ prompt }: TrialTask, { view, details }: TrialOutput): string[] {
  return [view, ...details].map((output, hops) =>
    expand(
      prompt,
      prompt.includes('{detail}') ? { output: view, detail: details.slice(0, hops).join('\n') } : { output },
    ),
  );
}
