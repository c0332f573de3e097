import { allFindings } from '../../model/verdict.js';
import { counted } from '../../model/wording.js';
import {
  type Block,
  code,
  codeList,
  list,
  muted,
  type PageOptions,
  type Phrase,
  paragraph,
  strong,
} from '../../render/page.js';
import { storyLine } from '../../render/report/finding.js';
import { renderText } from '../../render/report/render.js';
import { storiesOf } from '../../render/report/stories.js';
import { textLines } from '../../render/text.js';
import { isWaivable } from '../../rules/shared/registry.js';
import type { AcceptResult } from './accept.js';

const MOST = { reviews: 10, edits: 15, migrationLines: 40 };

const firstOf = (lines: Phrase[], most: number): Block =>
  list(
    lines.length > most ? [...lines.slice(0, most), muted(`… ${counted(lines.length - most, 'more line')}`)] : lines,
  );

/** What was written, then what still fails or what went into the record unasked. */
export function acceptText(
  { report, migrations = new Map(), notes = [] }: AcceptResult,
  options: PageOptions,
  wasAsked: boolean,
): string {
  const { verdict, recorded } = report;
  if (verdict === 'invalid') return renderText(report, options);
  const shown = [...migrations].map(([file, text]): Block[] => [
    paragraph(strong('Wrote '), code(file)),
    firstOf(
      text
        .trimEnd()
        .split('\n')
        .filter((line) => !line.startsWith('#'))
        .map((line) => `  ${line}`),
      MOST.migrationLines,
    ),
  ]);
  const textOf = (parts: Block[][]): string =>
    parts
      .map((blocks) => textLines(blocks, options).join('\n'))
      .filter(Boolean)
      .map((part) => `\n${part}\n`)
      .join('');
  if (verdict === 'fail') {
    const lacksJustification =
      !wasAsked &&
      allFindings(report).some(({ severity, review, rule }) => severity === 'fail' && review && isWaivable(rule));
    const ending = [
      paragraph(
        `What was not accepted still fails, so ${migrations.size > 0 ? 'only the migration was written' : 'no contract was edited and nothing was recorded'}.`,
      ),
      ...(lacksJustification ? [paragraph('An increase also needs --consumer, --evidence and --alternatives.')] : []),
    ];
    return renderText({ ...report, recorded: undefined }, options) + textOf([...shown, ending]);
  }

  const reviews = storiesOf(report).filter(
    ({ finding }) => finding.severity === 'review' && finding.migration === null,
  );
  const golden = [...(recorded?.written ?? []), ...(recorded?.removed ?? [])].filter((path) =>
    path.startsWith('golden/'),
  );
  const isIdle = golden.length + migrations.size + notes.length === 0;
  return textOf([
    reviews.length > 0
      ? [paragraph(strong('For the reviewer to look at')), firstOf(reviews.map(storyLine), MOST.reviews)]
      : [],
    ...shown,
    notes.length > 0 ? [paragraph(strong('Edited')), firstOf(notes, MOST.edits)] : [],
    golden.length > 0 ? [paragraph(strong('Recorded '), codeList(golden, 5))] : [],
    [
      paragraph(
        isIdle
          ? 'There is nothing to accept, and the record is up to date.'
          : 'Accepted. Read the diff, and commit it.',
      ),
    ],
  ]).slice(wasAsked ? 0 : 1);
}
