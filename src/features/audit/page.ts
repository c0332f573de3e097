import { groupBy } from '../../model/group.js';
import { clip, counted, formatNumber, listed } from '../../model/wording.js';
import {
  type Blocks,
  type Card,
  card,
  code,
  codeList,
  type Page,
  type PageOptions,
  paragraph,
  strong,
  type Table,
} from '../../render/page.js';
import { problemCards } from '../../render/report/finding.js';
import type { DamageKind } from './damage/damage.js';
import type { AuditReport, Survivor, Tally } from './result.js';

const DONE: Record<DamageKind, string> = {
  'drop-key': 'dropped',
  'empty-value': 'emptied',
  'shorten-list': 'shortened',
  'change-type': 'retyped',
  'change-digest': 'digest changed',
  'cut-clause': 'cut',
  'weaken-clause': 'weakened',
  'remove-section': 'removed',
  'empty-section': 'emptied',
  'remove-line': 'line removed',
  truncate: 'truncated',
  'move-column': 'moved',
  'drop-fact': 'fact removed',
  'change-form': 'given another form',
  reorder: 'reordered',
  'add-content': 'added',
  'narrow-input': 'narrowed',
};

export function auditPage(report: AuditReport, { all = false }: PageOptions = {}): Page {
  const { verdict, score, tried, caught, minScore, survivors, controls, errors } = report;
  const bar =
    minScore === undefined ? '' : `, ${(score ?? 0) < minScore ? 'below' : 'not below'} the minimum of ${minScore}%`;
  const broken = controls.flatMap(({ subject, message }): Card[] =>
    message ? [{ ...card(code(subject), paragraph(message)), tone: 'fail', label: 'fail' }] : [],
  );
  const places = byPlace(survivors).map((group) => placeCard(group, report, all));
  return {
    title: 'Audit',
    verdict,
    summary:
      score === null
        ? 'no damage was tried'
        : `score ${percent(report)}${bar}: caught ${formatNumber(caught)} of ${counted(tried, 'damage')}`,
    sections: [
      { title: 'Scores', blocks: [scoreTable(report)], isUntitled: true, isVital: true },
      { title: 'Got through, most tokens first:', noun: 'place', most: 15, blocks: places },
      { title: 'Controls that failed', blocks: broken, isUntitled: true, isVital: true },
      { title: 'Could not be audited', blocks: problemCards(errors), isUntitled: true, isVital: true },
      { title: 'Method', blocks: score === null ? [] : methodNotes(report), isUntitled: true, isVital: true },
    ],
  };
}

const percent = ({ score }: Tally): string => (score === null ? '-' : `${score}%`);

function scoreTable({ contracts }: AuditReport): Table {
  const rows = contracts.map((audited) => [
    code(audited.output ? `${audited.name} (${audited.output})` : audited.name),
    ...[audited.cases.length, audited.tried, audited.caught].map(formatNumber),
    percent(audited),
  ]);
  return { type: 'table', head: ['contract', 'cases', 'damage', 'caught', 'score'], rows, numeric: [1, 2, 3, 4] };
}

/** What one line stops at one place is told once. */
function byPlace(survivors: Survivor[]): Survivor[][] {
  const places = groupBy(survivors, ({ contract, output, path, fix }) => JSON.stringify([contract, output, path, fix]));
  return [...places.values()];
}

function placeCard(survivors: Survivor[], { contracts }: AuditReport, all: boolean): Card {
  const { contract, output, path, tokens, fix } = survivors[0] as Survivor;
  const cases = [...new Set(survivors.flatMap((survivor) => survivor.cases))].sort();
  const isOwn = contracts.some((audited) => audited.name === contract && audited.output === output);
  const where = [output !== 'view' && `in ${isOwn ? output : 'the detail'} of `, codeList(cases, 3)];
  const damage = survivors.map(({ kind, quote, verdict }) =>
    [DONE[kind], quote && `"${clip(quote, 80)}"`, verdict === 'pass' && '(no finding at all)']
      .filter(Boolean)
      .join(' '),
  );
  const file = contracts.find(({ name }) => name === contract)?.file;
  return card(
    [strong(clip(path, 200)), ` · ${counted(tokens, 'token')} · `, where],
    paragraph(listed(damage, all ? damage.length : 3)),
    fix
      ? paragraph(`Add to ${file}${isOwn ? `, under ${output}` : ''}: `, code(fix))
      : paragraph('No one line was found that stops this.'),
  );
}

function methodNotes({ contracts, controls, seed }: AuditReport): Blocks {
  const samples = contracts.map(
    ({ name, sampled, tried }) =>
      sampled &&
      paragraph(
        `Sampled ${name} with seed ${seed}: tried ${formatNumber(tried)} of ${counted(sampled.distinct, 'distinct damage')}, `,
        `and left out ${formatNumber(sampled.skipped)} of their ${formatNumber(sampled.copies)} copies.`,
      ),
  );
  const held = 'Untouched and reformatted outputs pass, and a weakened contract fails.';
  return [...samples, controls.every(({ ok }) => ok) && paragraph(held)];
}
