import type { Pair, Preferred, Protocol, Raised } from '../../model/schemas/trial-result.js';
import { counted, formatNumber } from '../../model/wording.js';
import { code, joined, type Phrase, paragraph, type Section } from '../../render/page.js';
import { ARMS, type ValidPair, validPairs } from './pairs.js';

/** What the reader said, with its quotations, for every valid pair. */
export function readerSections({ tasks }: Protocol, all: readonly Pair[]): Section[] {
  const pairs = validPairs(all);
  const asked = (key: 'compare' | 'count') =>
    tasks
      .filter((task) => task[key] && pairs.some((pair) => pair.task === task.id))
      .map((task) => paragraph(`${task.id}: ${task[key]}`));
  const counts = pairs.flatMap(countRows);
  return [
    {
      title: 'Assertions that the reader found met',
      noun: 'assertion',
      blocks: [{ type: 'table', head: ['pair', 'arm', 'fact', 'span'], rows: pairs.flatMap(assertionRows) }],
    },
    {
      title: 'Comparisons by the reader',
      noun: 'comparison',
      blocks: [
        {
          type: 'table',
          head: ['pair', 'better', 'with the base first', 'with the candidate first'],
          rows: pairs.flatMap(comparisonRows),
        },
        ...asked('compare'),
      ],
    },
    {
      title: 'Counts by the reader',
      noun: 'count',
      blocks: [
        { type: 'table', head: ['pair', 'arm', 'asked', 'presented', 'spans'], rows: counts, numeric: [2, 3] },
        ...asked('count'),
        counts.length > 0 && paragraph('The counts support no claim of quality.'),
      ],
    },
  ];
}

const nameOf = ({ task, repeat }: Pair): string => `${task}/${repeat}`;

function assertionRows(pair: ValidPair): Phrase[][] {
  return ARMS.flatMap((arm) =>
    pair.arms[arm].facts
      .filter(({ by, met }) => by && met)
      .map(({ id, span }) => [nameOf(pair), arm, id, code(span ?? '')]),
  );
}

function comparisonRows(pair: ValidPair): Phrase[][] {
  if (!pair.preferred) return [];
  const { winner, readings } = pair.preferred;
  const cell = ({ choice, span }: Preferred['readings'][number]): Phrase =>
    choice === 'misquoted' ? 'quoted what is not there' : joined([choice, span && code(span)], ': ');
  const { base, candidate } = pair.arms;
  const unread =
    base.answer.trim() && candidate.answer.trim() ? 'not asked: the same answer' : 'not asked: an answer is missing';
  return [[nameOf(pair), winner, ...(readings.length > 0 ? readings.map(cell) : [unread, ''])]];
}

function countRows(pair: ValidPair): Phrase[][] {
  const cells = ({ items, misquoted }: Raised): Phrase[] => [
    ...['asked', 'presented'].map((how) => formatNumber(items.filter((item) => item.how === how).length)),
    joined(
      [...items.map(({ span }) => code(span)), misquoted > 0 && `${counted(misquoted, 'misquotation')} dropped`],
      ', ',
    ),
  ];
  return ARMS.flatMap((arm) => {
    const { raised } = pair.arms[arm];
    return raised ? [[nameOf(pair), arm, ...cells(raised)]] : [];
  });
}
