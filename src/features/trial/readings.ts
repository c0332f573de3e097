import { InvalidInput } from '../../model/problem.js';
import type { Question, Reader } from '../../model/reader.js';
import type { TrialFact, TrialTask } from '../../model/schemas/trial.js';
import type { Arm, GradedFact, Preferred, Raised } from '../../model/schemas/trial-result.js';
import { assertionQuestion } from '../../reader/assertion.js';
import { preferenceQuestion } from '../../reader/preference.js';
import { raisedQuestion } from '../../reader/raised.js';
import { expand } from '../../targets/placeholders.js';
import { meetsWordings } from './grade.js';
import type { Arms } from './pairs.js';

const SIDES = ['base', 'candidate'] as const;

/** A reader that fails says nothing about an arm, so the pair is invalid. */
async function answerOf<Answer>(reader: Reader, question: Question<Answer>): Promise<Answer> {
  const reading = await reader.ask(question);
  if ('answer' in reading) return reading.answer;
  throw new InvalidInput(`The reader gave no answer: ${reading.fault}. Mend it and run the trial again.`);
}

/** Like `Promise.all`, but a failure leaves no call running behind it. */
async function settled<const T extends readonly unknown[]>(promises: T) {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

/** The prompt without the output, which would tell the arm. */
function requestOf({ prompt }: TrialTask): string {
  return expand(prompt, { output: '[output]', detail: '' });
}

const hasAnswer = ({ answer }: Arm): boolean => answer.trim() !== '';

/** The arms with all that the reader says of them, and its preference. */
export async function readPair(
  reader: Reader,
  task: TrialTask,
  arms: Arms,
): Promise<{ arms: Arms; preferred?: Preferred }> {
  const readArm = async (arm: Arm): Promise<Arm> => {
    const [asserted, raised] = await settled([withAssertions(reader, task, arm), raisedIn(reader, task, arm)]);
    return { ...asserted, raised };
  };
  const [base, candidate, none, preferred] = await settled([
    readArm(arms.base),
    readArm(arms.candidate),
    readArm(arms.none),
    preferredOf(reader, task, arms),
  ]);
  return { arms: { base, candidate, none }, preferred };
}

/** The arm with the reader's verdict on each `assert`. */
export async function withAssertions(reader: Reader, task: TrialTask, arm: Arm): Promise<Arm> {
  const judge = async (graded: GradedFact, fact: TrialFact): Promise<GradedFact> => {
    if (fact.assert === undefined || !hasAnswer(arm) || graded.forbidden || !meetsWordings(fact, arm.answer))
      return graded;
    const { verdict, span = null } = await answerOf(
      reader,
      assertionQuestion(fact.assert, requestOf(task), arm.answer),
    );
    return { ...graded, met: verdict === 'yes', span, by: 'reader', verdict };
  };
  const facts = await settled(arm.facts.map((graded, index) => judge(graded, task.facts[index] as TrialFact)));
  return { ...arm, facts };
}

async function raisedIn(reader: Reader, task: TrialTask, arm: Arm): Promise<Raised | undefined> {
  if (task.count === undefined) return undefined;
  if (!hasAnswer(arm)) return { items: [], misquoted: 0 };
  return answerOf(reader, raisedQuestion(task.count, requestOf(task), arm.answer));
}

/** A side wins only if the reader prefers it both as A and as B. */
async function preferredOf(reader: Reader, task: TrialTask, arms: Arms): Promise<Preferred | undefined> {
  const { compare } = task;
  if (compare === undefined) return undefined;
  const [first = 'tie', second] = SIDES.filter((side) => hasAnswer(arms[side]));
  if (!second) return { winner: first, readings: [] };
  if (arms.base.answer === arms.candidate.answer) return { winner: 'tie', readings: [] };

  const read = async (a: (typeof SIDES)[number], b: typeof a): Promise<Preferred['readings'][number]> => {
    const question = preferenceQuestion(compare, requestOf(task), arms[a].answer, arms[b].answer);
    const { choice, span = null } = await answerOf(reader, question);
    return { shownFirst: a, choice: choice === 'A' ? a : choice === 'B' ? b : choice, span };
  };
  const readings = await settled([read('base', 'candidate'), read('candidate', 'base')]);
  const winner = SIDES.find((side) => readings.every(({ choice }) => choice === side)) ?? 'tie';
  return { winner, by: 'reader', readings };
}
