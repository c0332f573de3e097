import { countTokens } from '../../measure/tokens.js';
import type { TrialTask } from '../../model/schemas/trial.js';
import type { ArmName } from '../../model/schemas/trial-result.js';
import { ARMS, perArm } from './pairs.js';
import { type PlannedPair, promptsOf } from './protocol.js';
import type { TrialSetup } from './setup.js';
import { sum } from './usage.js';

export interface Expense {
  calls: number;
  tokens: number;
}

/** What the arms that are not saved yet would take. */
export interface Cost extends Expense {
  /** If the consumer asks for every detail. */
  atMost: Expense;
  /** At most, if there is a reader. A question that was answered before is not asked again. */
  readerCalls?: number;
}

export interface Forecast extends Cost {
  arms: Record<ArmName, Expense>;
}

/** An arm still to run, with every prompt that it could be shown. */
export interface DueArm {
  pair: PlannedPair;
  prompts: readonly string[];
}

export function costOf(due: readonly DueArm[]): Cost {
  const sizes = due.map(({ pair, prompts }) =>
    prompts.map((prompt) => countTokens(prompt, pair.outputs.tried.tokenizer)),
  );
  const expense = (tokens: number[]): Expense => ({ calls: tokens.length, tokens: sum(tokens) });
  return { ...expense(sizes.map(([first = 0]) => first)), atMost: expense(sizes.flat()) };
}

export function assertionsIn({ facts }: TrialTask): number {
  return facts.filter(({ assert }) => assert).length;
}

export function forecastOf({ planned, journal, reader }: TrialSetup): Forecast {
  const due = perArm((arm) =>
    planned.filter((pair) => !journal.find(pair, arm)).map((pair) => ({ pair, prompts: promptsOf(pair, arm) })),
  );
  const questions = ({ task }: PlannedPair): number =>
    ARMS.length * (assertionsIn(task) + (task.count ? 1 : 0)) + (task.compare ? 2 : 0);
  return {
    ...costOf(Object.values(due).flat()),
    arms: perArm((arm) => {
      const { calls, tokens } = costOf(due[arm]);
      return { calls, tokens };
    }),
    readerCalls: reader && sum(planned.map(questions)),
  };
}
