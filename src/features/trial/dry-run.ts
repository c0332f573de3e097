import { countTokens } from '../../measure/tokens.js';
import type { ArmName } from '../../model/schemas/trial-result.js';
import type { Journal } from './journal.js';
import { perArm } from './pairs.js';
import { type PlannedPair, promptsOf } from './protocol.js';
import { sum } from './usage.js';

export interface Expense {
  calls: number;
  tokens: number;
}

/** What the arms that are not saved yet would take. */
export interface Forecast extends Expense {
  arms: Record<ArmName, Expense>;
  /** If the consumer asks for every detail. */
  atMost: Expense;
}

export function forecastOf(pairs: readonly PlannedPair[], journal: Journal): Forecast {
  // For each arm still to run, the tokens of each prompt that it could be shown.
  const due = perArm((arm) =>
    pairs
      .filter((pair) => !journal.find(pair, arm))
      .map((pair) => promptsOf(pair, arm).map((prompt) => countTokens(prompt, pair.outputs.tried.tokenizer))),
  );
  const expense = (prompts: number[]): Expense => ({ calls: prompts.length, tokens: sum(prompts) });
  const withoutHops = (arms: number[][]): Expense => expense(arms.map(([first = 0]) => first));
  const all = Object.values(due).flat();
  return { ...withoutHops(all), arms: perArm((arm) => withoutHops(due[arm])), atMost: expense(all.flat()) };
}
