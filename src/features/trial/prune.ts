import pLimit from 'p-limit';
import { InvalidInput, problemOf } from '../../model/problem.js';
import type { Arm } from '../../model/schemas/trial-result.js';
import { counted, formatNumber } from '../../model/wording.js';
import { participantsOf } from './conclusion.js';
import { assertionsIn, type Cost, costOf, type DueArm } from './dry-run.js';
import { needsAnswer } from './grade.js';
import { type Omission, omissionsOf } from './omissions.js';
import { factsMet } from './pairs.js';
import { type PlannedPair, promptsFor } from './protocol.js';
import { withAssertions } from './readings.js';
import { savedOrRun, type TrialHeading, type TrialOptions, type TrialSetup, withTrial } from './setup.js';
import { sum } from './usage.js';

const DEFAULT_PARTS = 30;

export interface PruneOptions extends TrialOptions {
  /** How many of each output's parts to try, from the largest. */
  parts?: number;
}

/** A fact that was met less often without a part. `met` and `metWhole` count runs. */
export interface MissedFact {
  task: string;
  id: string;
  critical: boolean;
  met: number;
  metWhole: number;
}

export interface PrunedPart extends Omit<Omission, 'output'> {
  case: string;
  /** `unknown`: a call could not be made, or the whole output met no fact that could be missed. */
  status: 'needed' | 'unneeded' | 'unknown';
  /** The denominator: the facts that the whole output met, over all runs of this case's tasks. */
  metWhole: number;
  missed: MissedFact[];
  /** The runs in which the consumer gave no answer without the part. */
  failures: number;
  /** How many more details it asked for. */
  addedHops: number;
  fault?: string;
}

type PruneHeading = TrialHeading & { prune: true; resumed: number; untried: number };
export type PruneResult = PruneHeading & { parts: PrunedPart[]; conclusion: string };
export type PruneDryRun = PruneHeading &
  Cost & { dryRun: true; parts: (Pick<PrunedPart, 'case' | 'path' | 'tokens'> & { calls: number })[] };

interface PrunedRun extends DueArm {
  /** In the journal. The whole output's runs are the trial's `candidate` arms. */
  name: string;
}

/** One part, with its runs and those of the whole output. */
interface Experiment {
  part: Pick<PrunedPart, 'case' | 'path' | 'tokens' | 'protectedBy'>;
  whole: PrunedRun[];
  without: PrunedRun[];
}

/** Leaves out one part of the candidate's output at a time, and sees which facts are missed. It edits nothing. */
export function prune(options: PruneOptions): Promise<PruneResult | PruneDryRun> {
  return withTrial(options, async (setup): Promise<PruneResult | PruneDryRun> => {
    const { journal, reader } = setup;
    const { experiments, untried } = plan(setup, options.parts ?? DEFAULT_PARTS);
    const runs = [...new Set(experiments.flatMap(({ whole, without }) => [...whole, ...without]))];
    const isDue = ({ pair, name }: PrunedRun): boolean => !journal.find(pair, name);
    const due = runs.filter(isDue);
    const heading: PruneHeading = { ...setup.heading, prune: true, resumed: runs.length - due.length, untried };
    if (options.dryRun) {
      const parts = experiments.map(({ part, without }) => ({ ...part, calls: without.filter(isDue).length }));
      const readerCalls = reader && sum(runs.map(({ pair }) => assertionsIn(pair.task)));
      return { ...heading, dryRun: true, ...costOf(due), readerCalls, parts };
    }

    journal.begin();
    const outcomes = await runAll(runs, setup, options);
    const parts = experiments.map((experiment) => judgePart(experiment, outcomes));
    return { ...heading, parts, conclusion: conclusionOf(parts, runs, heading) };
  });
}

function plan({ planned, trial }: TrialSetup, most: number): { experiments: Experiment[]; untried: number } {
  const graded = planned.filter(({ task }) => task.facts.length > 0);
  if (graded.length === 0)
    throw trial.source.faultAt(['tasks'], '--prune looks for missed facts, and no task has `facts`. Add some.');
  const cases = [...new Set(graded.map(({ task }) => task.case))].map((id) => {
    const pairs = graded.filter(({ task }) => task.case === id);
    const { outputs } = pairs[0] as PlannedPair;
    const runsOf = (name: string, output: Omission['output']): PrunedRun[] =>
      pairs.map((pair) => ({ pair, name, prompts: promptsFor(pair.task, output) }));
    const whole = runsOf('candidate', outputs.candidate);
    const { omissions, untried } = omissionsOf(outputs, most);
    const experiments = omissions.map(({ output, ...part }) => ({
      part: { case: id, ...part },
      whole,
      without: runsOf(`without ${part.path}`, output),
    }));
    return { experiments, untried };
  });
  const experiments = cases.flatMap((planned) => planned.experiments);
  if (experiments.length === 0)
    throw new InvalidInput(
      'No output of this trial has a key, a section or a line to leave out. Run it without --prune.',
    );
  return { experiments, untried: sum(cases.map(({ untried }) => untried)) };
}

/** Each run's arm, or the fault that kept it from being graded. */
type Outcomes = Map<PrunedRun, Arm | string>;

async function runAll(
  runs: readonly PrunedRun[],
  setup: TrialSetup,
  { jobs = 1, onProgress }: PruneOptions,
): Promise<Outcomes> {
  const outcomes: Outcomes = new Map();
  const graded = async ({ pair, name, prompts }: PrunedRun): Promise<Arm> => {
    const arm = await savedOrRun(setup, pair, name, prompts);
    return setup.reader ? withAssertions(setup.reader, pair.task, arm) : arm;
  };
  onProgress?.(0, runs.length);
  const record = async (run: PrunedRun): Promise<void> => {
    outcomes.set(run, await graded(run).catch((error: unknown) => problemOf(error).message));
    onProgress?.(outcomes.size, runs.length);
  };
  const limit = pLimit(jobs);
  await Promise.all(runs.map((run) => limit(record, run)));
  return outcomes;
}

function judgePart({ part, whole, without }: Experiment, outcomes: Outcomes): PrunedPart {
  const fault = [...whole, ...without].map((run) => outcomes.get(run)).find((outcome) => typeof outcome === 'string');
  if (fault) return { ...part, status: 'unknown', metWhole: 0, missed: [], failures: 0, addedHops: 0, fault };

  const armOf = (run: PrunedRun): Arm => outcomes.get(run) as Arm;
  const facts = [...new Set(whole.map(({ pair }) => pair.task))].flatMap((task) =>
    task.facts.map((fact) => {
      const { id, critical = false } = fact;
      const metIn = (runs: PrunedRun[]): number =>
        runs.filter((run) => run.pair.task === task && factsMet(armOf(run)).includes(id)).length;
      return { fact, summary: { task: task.id, id, critical, met: metIn(without), metWhole: metIn(whole) } };
    }),
  );
  const missed = facts.map(({ summary }) => summary).filter(({ met, metWhole }) => met < metWhole);
  // A fact that only forbids is met by a consumer that read nothing.
  const wasOutputUsed = facts.some(({ fact, summary }) => needsAnswer(fact) && summary.metWhole > 0);
  const hopsIn = (runs: PrunedRun[]): number => sum(runs.map((run) => armOf(run).hops));
  return {
    ...part,
    status: missed.length > 0 ? 'needed' : wasOutputUsed ? 'unneeded' : 'unknown',
    metWhole: sum(facts.map(({ summary }) => summary.metWhole)),
    missed,
    failures: without.filter((run) => armOf(run).failure).length,
    addedHops: hopsIn(without) - hopsIn(whole),
  };
}

function conclusionOf(
  parts: readonly PrunedPart[],
  runs: readonly PrunedRun[],
  { protocol, untried }: PruneHeading,
): string {
  const count = (status: PrunedPart['status']): number => parts.filter((part) => part.status === status).length;
  const tasks = new Set(runs.map(({ pair }) => pair.task)).size;
  return [
    `In ${counted(tasks, 'task')} × ${counted(protocol.repeats, 'repeat')} with ${participantsOf(protocol)}, `,
    `no fact was missed without ${formatNumber(count('unneeded'))} of the ${counted(parts.length, 'part')} that were left out one at a time`,
    count('unknown') > 0 ? `; nothing is known of ${formatNumber(count('unknown'))}` : '',
    untried > 0 ? `; --parts left ${counted(untried, 'smaller part')} untried` : '',
    '. A part that no task needed may still be needed by another consumer.',
  ].join('');
}

export function pruneExitCode({ parts }: PruneResult | PruneDryRun): number {
  return parts.some((part) => 'fault' in part) ? 2 : 0;
}
