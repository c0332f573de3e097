import pLimit from 'p-limit';
import type { BaselineOptions, RunOptions } from '../../model/options.js';
import { problemOf } from '../../model/problem.js';
import type { Pair, TrialResult } from '../../model/schemas/trial-result.js';
import { withChecksum } from '../../pipeline/evidence/checksum.js';
import { loadSuite } from '../../pipeline/suite.js';
import { withWorkspace } from '../../targets/workspace.js';
import { runArm } from './arm.js';
import { claimsOf } from './claims.js';
import { conclusionOf } from './conclusion.js';
import { Consumer } from './consumer.js';
import { type Forecast, forecastOf } from './dry-run.js';
import { Journal } from './journal.js';
import { ARMS, type Arms, compareArms, validPairs } from './pairs.js';
import { freeze, type PlannedPair } from './protocol.js';
import { loadTrial, warningsOf } from './trial-file.js';
import { summarizeFacts, worthOf } from './worth.js';

export interface TrialOptions extends Omit<RunOptions, 'cases' | 'repeat'>, BaselineOptions {
  /** The name of a file in contracts/trials/. */
  name: string;
  /** How many pairs run at once; one by default. */
  jobs?: number;
  /** Check the trial and count its calls, but make none. */
  dryRun?: boolean;
  /** Discard the saved answers of this protocol. */
  fresh?: boolean;
}

type Heading = Pick<
  TrialResult,
  'version' | 'name' | 'protocolDigest' | 'protocol' | 'baseline' | 'warnings' | 'resumed'
>;

export type DryRun = Heading & Forecast & { dryRun: true };

export type TrialOutcome = TrialResult | DryRun;

/** Shows a consumer both outputs, and none, and grades its answers. Throws before any call if the trial is invalid. */
export async function runTrial(options: TrialOptions): Promise<TrialOutcome> {
  const suite = await loadSuite(options);
  const trial = loadTrial(suite, options.name);
  return withWorkspace(async (workspace) => {
    const consumer = new Consumer(trial, suite.project, workspace);
    const { consumerDigest } = await consumer.identify();
    const { pairs: planned, protocol, protocolDigest, baseline } = await freeze(trial, suite, options);
    const { name, tasks } = trial;
    const journal = new Journal(suite.project, { name, protocolDigest, consumerDigest }, options.fresh ?? false);
    const resumed = planned.flatMap((pair) => ARMS.filter((arm) => journal.find(pair, arm))).length;
    const heading: Heading = {
      version: 1,
      name,
      protocolDigest,
      protocol,
      baseline,
      warnings: warningsOf(trial),
      resumed,
    };
    if (options.dryRun) return { ...heading, dryRun: true, ...forecastOf(planned, journal) };

    journal.begin();
    const pairs = await runPairs(planned, consumer, journal, options);
    const valid = validPairs(pairs);
    const facts = summarizeFacts(tasks, valid);
    const claims = claimsOf({ tasks, cases: protocol.cases, pairs: valid, facts });
    const result = withChecksum({
      ...heading,
      pairs,
      facts,
      claims,
      worth: worthOf(facts, valid),
      conclusion: conclusionOf(claims, pairs, protocol.provenance),
      savedAs: journal.resultFile,
    });
    journal.finish(result);
    return result;
  });
}

function runPairs(
  planned: readonly PlannedPair[],
  consumer: Consumer,
  journal: Journal,
  { jobs = 1, onProgress }: TrialOptions,
): Promise<Pair[]> {
  let done = 0;
  const advance = (arms: number): void => {
    done += arms;
    onProgress?.(done, planned.length * ARMS.length);
  };
  const runPair = async (pair: PlannedPair): Promise<Pair> => {
    const { task, repeat, order } = pair;
    const ran: Partial<Arms> = {};
    for (const [position, name] of order.entries()) {
      const saved = journal.find(pair, name);
      try {
        ran[name] = saved ?? (await runArm(consumer, pair, name));
        if (!saved) journal.add(pair, name, ran[name]);
      } catch (error) {
        advance(order.length - position);
        return { task: task.id, repeat, order, valid: false, fault: problemOf(error).message, arms: ran };
      }
      advance(1);
    }
    const { base, candidate, none } = ran as Arms;
    const arms = { base, candidate, none };
    return { task: task.id, repeat, order, valid: true, arms, comparison: compareArms(arms, pair.outputs.tried) };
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
