import type { BaselineOptions, RunOptions } from '../../model/options.js';
import { InvalidInput } from '../../model/problem.js';
import type { Arm, TrialResult } from '../../model/schemas/trial-result.js';
import { loadSuite } from '../../pipeline/suite.js';
import { ProcessReader } from '../../targets/reader.js';
import { type Identity, Respondent } from '../../targets/respondent.js';
import { withWorkspace } from '../../targets/workspace.js';
import { runArm } from './arm.js';
import { Journal } from './journal.js';
import { freeze, type PlannedPair } from './protocol.js';
import { loadTrial, type Trial, warningsOf } from './trial-file.js';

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

export type TrialHeading = Pick<
  TrialResult,
  'version' | 'name' | 'protocolDigest' | 'protocol' | 'baseline' | 'reader' | 'warnings'
>;

/** A valid trial with both its outputs, ready for the first call. */
export interface TrialSetup {
  trial: Trial;
  heading: TrialHeading;
  planned: PlannedPair[];
  consumer: Respondent;
  reader?: ProcessReader;
  journal: Journal;
}

/** Throws before any call if the trial is invalid. */
export async function withTrial<T>(options: TrialOptions, action: (setup: TrialSetup) => Promise<T>): Promise<T> {
  const suite = await loadSuite(options);
  const trial = loadTrial(suite, options.name);
  return withWorkspace(async (workspace) => {
    const consumer = new Respondent('consumer', trial.consumer, suite.project, workspace);
    const judge = trial.reader && new Respondent('reader', trial.reader, suite.project, workspace);
    const { consumerDigest } = await identify(consumer, trial);
    const readerIdentity = judge && (await identify(judge, trial));
    const { pairs: planned, protocol, protocolDigest, baseline } = await freeze(trial, suite, options);
    const { name } = trial;
    const journal = new Journal(suite.project, { name, protocolDigest, consumerDigest }, options.fresh ?? false);
    return action({
      trial,
      heading: {
        version: 1,
        name,
        protocolDigest,
        protocol,
        baseline,
        reader: readerIdentity,
        warnings: warningsOf(trial),
      },
      planned,
      consumer,
      reader: judge && new ProcessReader(judge, journal, options.jobs ?? 1),
      journal,
    });
  });
}

function identify(program: Respondent, { source }: Trial): Promise<Identity> {
  return program.identify().catch((error: unknown) => {
    throw error instanceof InvalidInput ? source.faultAt([program.role, 'run'], error.message) : error;
  });
}

/** The arm that the journal has under `name`, or else a new one, which it saves. */
export async function savedOrRun(
  { consumer, journal }: TrialSetup,
  pair: PlannedPair,
  name: string,
  prompts: readonly string[],
): Promise<Arm> {
  const saved = journal.find(pair, name);
  if (saved) return saved;
  const arm = await runArm(consumer, pair, prompts);
  journal.add(pair, name, arm);
  return arm;
}
