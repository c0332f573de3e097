import pLimit from 'p-limit';
import { problemOf } from '../../model/problem.js';
import type { Pair, TrialResult } from '../../model/schemas/trial-result.js';
import { withChecksum } from '../../pipeline/evidence/checksum.js';
import { claimsOf } from './claims.js';
import { conclusionOf } from './conclusion.js';
import { type Forecast, forecastOf } from './dry-run.js';
import { ARMS, type Arms, compareArms, validPairs } from './pairs.js';
import { type PlannedPair, promptsOf } from './protocol.js';
import { readPair } from './readings.js';
import { savedOrRun, type TrialHeading, type TrialOptions, type TrialSetup, withTrial } from './setup.js';
import { summarizeFacts, worthOf } from './worth.js';

export type DryRun = TrialHeading & Forecast & { resumed: number; dryRun: true };

export type TrialOutcome = TrialResult | DryRun;

/** Shows a consumer both outputs, and none, and grades its answers. Throws before any call if the trial is invalid. */
export function runTrial(options: TrialOptions): Promise<TrialOutcome> {
  return withTrial(options, async (setup): Promise<TrialOutcome> => {
    const {
      trial: { tasks },
      heading,
      planned,
      journal,
    } = setup;
    const resumed = planned.flatMap((pair) => ARMS.filter((arm) => journal.find(pair, arm))).length;
    if (options.dryRun) return { ...heading, resumed, dryRun: true, ...forecastOf(setup) };

    journal.begin();
    const pairs = await runPairs(setup, options);
    const valid = validPairs(pairs);
    const facts = summarizeFacts(tasks, valid);
    const claims = claimsOf({ tasks, cases: heading.protocol.cases, pairs: valid, facts });
    const result = withChecksum({
      ...heading,
      resumed,
      pairs,
      facts,
      claims,
      worth: worthOf(facts, valid),
      conclusion: conclusionOf(claims, pairs, heading.protocol),
      savedAs: journal.resultFile,
    });
    journal.finish(result);
    return result;
  });
}

function runPairs(setup: TrialSetup, { jobs = 1, onProgress }: TrialOptions): Promise<Pair[]> {
  const { planned, reader } = setup;
  let done = 0;
  const advance = (arms: number): void => {
    done += arms;
    onProgress?.(done, planned.length * ARMS.length);
  };
  const runPair = async (pair: PlannedPair): Promise<Pair> => {
    const { task, repeat, order } = pair;
    const ran: Partial<Arms> = {};
    try {
      for (const name of order) {
        ran[name] = await savedOrRun(setup, pair, name, promptsOf(pair, name));
        advance(1);
      }
      const { base, candidate, none } = ran as Arms;
      const read = reader
        ? await readPair(reader, task, { base, candidate, none })
        : { arms: { base, candidate, none } };
      return {
        task: task.id,
        repeat,
        order,
        valid: true,
        ...read,
        comparison: compareArms(read.arms, pair.outputs.tried),
      };
    } catch (error) {
      advance(order.length - Object.keys(ran).length);
      return { task: task.id, repeat, order, valid: false, fault: problemOf(error).message, arms: ran };
    }
  };
  advance(0);
  const limit = pLimit(jobs);
  return Promise.all(planned.map((pair) => limit(runPair, pair)));
}

export function trialExitCode(outcome: TrialOutcome): number {
  if ('dryRun' in outcome) return 0;
  if (outcome.pairs.some(({ valid }) => !valid)) return 2;
  return outcome.claims.quality.status === 'refuted' ? 1 : 0;
}
