import { counted, formatNumber, listed } from '../../model/wording.js';
import { badge, code, joined, type Page, type Phrase } from '../../render/page.js';
import { type Body, costNote, framed, notes } from './page.js';
import type { MissedFact, PruneDryRun, PrunedPart, PruneResult } from './prune.js';

const TONE = { needed: 'review', unneeded: 'pass', unknown: 'note' } as const;

export function prunePage(outcome: PruneResult | PruneDryRun): Page {
  return framed(outcome, 'dryRun' in outcome ? forecast(outcome) : findings(outcome));
}

function forecast({ parts, untried, ...cost }: PruneDryRun): Body {
  const rows = parts.map((part) => [part.case, code(part.path), formatNumber(part.tokens), formatNumber(part.calls)]);
  return {
    sections: [
      {
        title: 'Dry run',
        noun: 'part',
        blocks: [{ type: 'table', head: ['case', 'part', 'tokens', 'calls'], rows, numeric: [2, 3] }],
      },
    ],
    next: untried > 0 ? [`\`--parts\` leaves ${counted(untried, 'smaller part')} untried.`] : [],
    closing: costNote(cost),
  };
}

function findings({ parts, conclusion }: PruneResult): Body {
  const head = ['part', 'tokens', 'result', 'missed', 'without it', 'promised by'];
  const faults = [...new Set(parts.flatMap(({ fault }) => fault ?? []))];
  const hasAdvice = parts.some(({ status }) => status === 'unneeded');
  return {
    sections: [
      ...[...new Set(parts.map((part) => part.case))].map((id) => ({
        title: `Parts of ${id}`,
        noun: 'part',
        blocks: [
          { type: 'table' as const, head, rows: parts.filter((part) => part.case === id).map(rowOf), numeric: [1, 3] },
        ],
      })),
      { title: 'Invalid', blocks: notes(faults), isVital: true },
    ],
    next: hasAdvice
      ? ['Nothing was edited. Two parts may stand in for each other, so run the trial again on what you cut.']
      : [],
    closing: conclusion,
  };
}

function rowOf({
  path,
  tokens,
  status,
  metWhole,
  missed,
  failures,
  addedHops,
  protectedBy,
  fault,
}: PrunedPart): Phrase[] {
  const lost = missed.reduce((total, fact) => total + fact.metWhole - fact.met, 0);
  const nameOf = ({ task, id, critical }: MissedFact): string => `${task}/${id}${critical ? ' (critical)' : ''}`;
  const remarks = [
    listed(missed.map(nameOf), 4),
    failures > 0 && `no answer in ${counted(failures, 'run')}`,
    addedHops > 0 && `${counted(addedHops, 'more hop')}`,
    status === 'unknown' && (fault ? 'invalid' : 'the whole output met no fact'),
  ];
  return [
    code(path),
    formatNumber(tokens),
    badge(TONE[status], status),
    fault ? '-' : `${lost}/${metWhole}`,
    joined(remarks, '; '),
    protectedBy && code(protectedBy),
  ];
}
