import type { Finding } from '../model/schemas/report.js';
import { clip, collapseWhitespace, counted, listed } from '../model/wording.js';
import { budgetAdvice, type Fact, type JustifiedIncrease } from './budget-review.js';
import { OUTCOME_STYLE, type Paint } from './paint.js';
import { type FindingGroup, sourceOf } from './summary.js';
import { plain, plainLine } from './visible.js';
import { comparesWords, wordDiff } from './word-diff.js';

const INDENT = '  ';
const MOST_EVIDENCE_LINES = 10;
const MOST_LIMITS = 4;
const EVIDENCE_WIDTH = 400;

export function findingLines({ finding, subjects }: FindingGroup, paint: Paint, all: boolean): string[] {
  const { severity, rule, path, count, key, message, migration, suspects, next } = finding;
  const place = key ?? (path === '$' ? '' : clip(path, 200));
  const title = [
    paint(OUTCOME_STYLE[severity], severity.toUpperCase()),
    paint('bold', rule),
    plainLine(place),
    count ? `(${counted(count, 'time')})` : '',
  ];
  const where = [listed(subjects, all ? subjects.length : 4), sourceOf(finding)].filter(Boolean).join(' · ');
  const body = [
    paint('dim', plainLine(where)),
    plainLine(clip(message, 1000)),
    ...evidenceLines(finding, paint, all),
    suspects
      ? plainLine(
          `Suspect: ${listed(
            suspects.map(({ kind, span }) => `"${clip(collapseWhitespace(span), 100)}" (${kind})`),
            8,
          )}`,
        )
      : '',
    migration ? paint('cyan', plainLine(`Waived by the migration ${migration}.`)) : '',
    next ? `${paint('cyan', 'Next:')} ${plainLine(next)}` : '',
    ...factLines(budgetAdvice(finding), paint),
  ];
  return [title.filter(Boolean).join(' '), ...body.filter(Boolean).map((line) => INDENT + line)];
}

function factLines(facts: readonly Fact[], paint: Paint): string[] {
  return facts.map(([label, text]) => `${paint('cyan', plainLine(`${label}:`))} ${plainLine(clip(text, 1500))}`);
}

/** The budget review of one migration. */
export function increaseLines(
  { migration, limits, justification }: JustifiedIncrease,
  paint: Paint,
  all: boolean,
): string[] {
  const shown = all ? limits : limits.slice(0, MOST_LIMITS);
  const body = [
    ...shown.flatMap(({ title, facts }) => [plainLine(title), ...factLines(facts, paint).map((line) => INDENT + line)]),
    ...(shown.length < limits.length
      ? [paint('dim', `… ${counted(limits.length - shown.length, 'more limit')} (--all shows them)`)]
      : []),
    ...factLines(justification, paint),
  ];
  return [`${paint('yellow', 'BUDGET REVIEW')} ${plainLine(migration.file)}`, ...body.map((line) => INDENT + line)];
}

function evidenceLines(finding: Finding, paint: Paint, all: boolean): string[] {
  const quote = (text: string | undefined, mark: string, style: 'red' | 'green' | 'dim'): string[] => {
    const lines = text
      ? plain(text)
          .split('\n')
          .filter((line) => line.trim() !== '')
      : [];
    const shown = all ? lines : lines.slice(0, MOST_EVIDENCE_LINES).map((line) => clip(line, EVIDENCE_WIDTH));
    const rest =
      lines.length > shown.length
        ? [paint('dim', `${mark} … ${counted(lines.length - shown.length, 'more line')} (--all shows them)`)]
        : [];
    return [...shown.map((line) => paint(style, `${mark} ${line}`)), ...rest];
  };
  const { before = '', after = '' } = finding;
  const sides = [
    ...quote(before, '-', 'red'),
    ...(after.startsWith('stderr: ') ? quote(after, '|', 'dim') : quote(after, '+', 'green')),
  ];
  return comparesWords(finding)
    ? [...sides, `~ ${inlineDiff(collapseWhitespace(before), collapseWhitespace(after), paint, all)}`]
    : sides;
}

/** As `git diff --word-diff` writes it, with long unchanged stretches cut. */
function inlineDiff(before: string, after: string, paint: Paint, all: boolean): string {
  let room = all ? Number.POSITIVE_INFINITY : 2 * EVIDENCE_WIDTH;
  const parts = wordDiff(before, after).map(({ text, is }) => {
    if (room <= 0) return '';
    const words = plainLine(
      is === 'same' && text.length > 70 ? `${text.slice(0, 30)} … ${text.slice(-30)}` : clip(text, room),
    );
    room -= words.length;
    const end = room <= 0 ? ' …' : '';
    if (is === 'same') return words + end;
    return (is === 'removed' ? paint('red', `[-${words}-]`) : paint('green', `{+${words}+}`)) + end;
  });
  // Two harmless runs could join into a runner's command.
  return parts.join('').replaceAll('##[', '## [');
}
