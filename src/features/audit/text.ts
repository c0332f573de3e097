import { clip, counted, formatNumber, listed } from '../../model/wording.js';
import { alignColumns, OUTCOME_STYLE, type Paint, painter } from '../../render/paint.js';
import { groupProblems } from '../../render/summary.js';
import { leftOut, problemLines, type TextOptions } from '../../render/text.js';
import { plainLine } from '../../render/visible.js';
import type { DamageKind } from './damage/damage.js';
import type { AuditReport, Survivor, Tally } from './result.js';

const MOST = { places: 15, quotes: 3 };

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
};

export function renderAudit(report: AuditReport, { color = false, all = false }: TextOptions): string {
  const paint = painter(color);
  const places = byPlace(report.survivors);
  const shown = all ? places : places.slice(0, MOST.places);
  const blocks = [
    scoreTable(report, paint),
    places.length > 0 ? [paint('bold', 'Got through, most tokens first:')] : [],
    ...shown.map((survivors) => placeLines(survivors, report, paint, all)),
    shown.length < places.length ? [leftOut(counted(places.length - shown.length, 'more place'), paint)] : [],
    ...report.controls.flatMap(({ subject, message }) =>
      message ? [[`${paint('red', 'FAIL')} ${plainLine(subject)}`, `  ${plainLine(message)}`]] : [],
    ),
    ...groupProblems(report.errors).map((group) => problemLines(paint('magenta', 'ERROR'), group)),
    closingLines(report, paint),
  ];
  return `${blocks.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')}\n`;
}

const percent = ({ score }: Tally): string => (score === null ? '-' : `${score}%`);

function scoreTable({ contracts }: AuditReport, paint: Paint): string[] {
  const rows = contracts.map((known) => [
    plainLine(known.name),
    ...[known.cases.length, known.tried, known.caught].map(formatNumber),
    percent(known),
  ]);
  if (rows.length === 0) return [];
  return alignColumns([['contract', 'cases', 'damage', 'caught', 'score'], ...rows], [1, 2, 3, 4], (cell, row) =>
    row === 0 ? paint('dim', cell) : cell,
  );
}

/** What one line stops at one place is told once. */
function byPlace(survivors: Survivor[]): Survivor[][] {
  const places = new Map<string, Survivor[]>();
  for (const survivor of survivors) {
    const key = JSON.stringify([survivor.contract, survivor.output, survivor.path, survivor.fix]);
    if (!places.get(key)?.push(survivor)) places.set(key, [survivor]);
  }
  return [...places.values()];
}

function placeLines(survivors: Survivor[], { contracts }: AuditReport, paint: Paint, all: boolean): string[] {
  const { contract, output, path, tokens, fix } = survivors[0] as Survivor;
  const cases = [...new Set(survivors.flatMap((survivor) => survivor.cases))].sort();
  const where = `${output === 'detail' ? 'in the detail of ' : ''}${listed(cases, 3)}`;
  const damage = survivors.map(({ kind, quote, verdict }) =>
    [DONE[kind], quote && `"${clip(quote, 80)}"`, verdict === 'pass' && '(no finding at all)']
      .filter(Boolean)
      .join(' '),
  );
  const file = contracts.find(({ name }) => name === contract)?.file;
  return [
    `${paint('bold', plainLine(clip(path, 200)))} · ${counted(tokens, 'token')} · ${plainLine(where)}`,
    `  ${plainLine(listed(damage, all ? damage.length : MOST.quotes))}`,
    fix
      ? `  Add to ${plainLine(`${file}`)}: ${paint('cyan', plainLine(fix))}`
      : '  No one line was found that stops this.',
  ];
}

function closingLines(report: AuditReport, paint: Paint): string[] {
  const { verdict, score, tried, caught, minScore, contracts, controls, seed } = report;
  const label = paint('bold', paint(OUTCOME_STYLE[verdict], verdict.toUpperCase()));
  if (score === null) return [`${label} no damage was tried`];
  const samples = contracts.flatMap(({ name, sampled, tried: own }) =>
    sampled
      ? plainLine(
          `Sampled ${name} with seed ${seed}: tried ${formatNumber(own)} of ${counted(sampled.distinct, 'distinct damage')}, ` +
            `and left out ${formatNumber(sampled.skipped)} of their ${formatNumber(sampled.copies)} copies.`,
        )
      : [],
  );
  const bar = minScore === undefined ? '' : `, ${score < minScore ? 'below' : 'not below'} the minimum of ${minScore}%`;
  return [
    ...samples,
    ...(controls.every(({ ok }) => ok)
      ? ['Untouched and reformatted outputs pass, and a weakened contract fails.']
      : []),
    `${label} score ${percent(report)}${bar}: caught ${formatNumber(caught)} of ${counted(tried, 'damage')}`,
  ];
}
