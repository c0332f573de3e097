import { viewOf } from '../compare/view.js';
import { judgeContent } from '../judge/content.js';
import { measureMetric, sizesOf } from '../measure/measure.js';
import type { Rated } from '../model/draft.js';
import { generalPathOf } from '../model/location.js';
import { memoize } from '../model/memo.js';
import type { Redundancy } from '../model/schemas/explanation.js';
import type { Metric } from '../model/sizes.js';
import { type Cut, type Repetition, withCuts } from './cuts.js';
import { jsonRepeats } from './json-repeats.js';
import type { Subject } from './subject.js';
import { textRepeats } from './text-repeats.js';

/** Each one costs a recount of the whole output. */
const MOST_MEASURED = { free: 20, protected: 5 };

export interface MeasuredRedundancy {
  /** What taking out all that is not protected saves. Savings overlap, so it is not their sum. */
  saves: number;
  /** What is not protected comes first; then the largest. */
  entries: Redundancy[];
}

export async function redundancyOf(subject: Subject, metric: Metric): Promise<MeasuredRedundancy> {
  const { output, document, scale } = subject;
  const repetitions = await memoize(subject, 'repetitions', () => vettedRepetitions(subject));
  return memoize(subject, `redundancy ${metric}`, () => {
    const savedBy = (text: string): number => sizesOf(output, scale)[metric] - measureMetric(text, metric, scale);
    const { format } = document;
    // The line break that ends the output stays.
    const compact = (text: string): string =>
      format.compact ? format.compact(text) + (text.endsWith('\n') ? '\n' : '') : text;
    const entries = repetitions.map(
      ({ cuts, ...about }): Redundancy => ({
        ...about,
        count: cuts.length > 1 && about.kind !== 'whitespace' ? cuts.length : undefined,
        saves: savedBy(withCuts(document, cuts)),
      }),
    );
    if (format.compact) entries.push({ kind: 'whitespace', path: '$', saves: savedBy(compact(output.stdout)) });
    const free = repetitions.flatMap(({ cuts, protectedBy }) => (protectedBy ? [] : cuts));
    return {
      saves: Math.max(0, savedBy(compact(withCuts(document, free)))),
      entries: entries
        .filter(({ saves }) => saves > 0)
        .sort((a, b) => Number(!b.protectedBy) - Number(!a.protectedBy) || b.saves - a.saves),
    };
  });
}

/** Selectors do not show all that a contract protects, such as by its schema. So the gate judges each cut first. */
async function vettedRepetitions(subject: Subject): Promise<Repetition[]> {
  const { output, document, root, protection, contracts } = subject;
  const view = contracts[0] && viewOf(output, contracts[0]);
  let found: Repetition[] = [];
  if (!document.json) found = textRepeats(output.stdout, root, protection);
  else if (view && root.kind !== 'lines') found = jsonRepeats(output.stdout, root, view, protection);
  const free = found.filter(({ protectedBy }) => !protectedBy).slice(0, MOST_MEASURED.free);
  const guarded = found.filter(({ protectedBy }) => protectedBy).slice(0, MOST_MEASURED.protected);
  if (free.length === 0) return guarded;

  const placeOf = ({ rule, location, path }: Rated): string => `${rule} ${location ? generalPathOf(location) : path}`;
  const failingPlaces = new Set((await failuresWith(subject, [])).map(placeOf));
  const newFailure = async (cuts: Cut[]): Promise<Rated | undefined> =>
    (await failuresWith(subject, cuts)).find((failure) => !failingPlaces.has(placeOf(failure)));
  if (await newFailure(free.flatMap(({ cuts }) => cuts))) {
    let accepted: Cut[] = [];
    for (const repetition of free) {
      repetition.protectedBy = (await newFailure([...accepted, ...repetition.cuts]))?.rule;
      if (!repetition.protectedBy) accepted = [...accepted, ...repetition.cuts];
    }
  }
  return [...free, ...guarded];
}

async function failuresWith(
  { output, document, reference, contracts, workload }: Subject,
  cuts: Cut[],
): Promise<Rated[]> {
  const trimmed = { stdout: withCuts(document, cuts), exit: output.exit, outputs: output.outputs };
  const results = await Promise.all(contracts.map((contract) => judgeContent(contract, workload, reference, trimmed)));
  return results.flatMap(({ findings }) => findings).filter(({ severity, budget }) => severity === 'fail' && !budget);
}
