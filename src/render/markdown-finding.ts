import type { Finding } from '../model/schemas/report.js';
import { clip, collapseWhitespace, counted, listed } from '../model/wording.js';
import { budgetAdvice, type Fact, type JustifiedIncrease } from './budget-review.js';
import { markdownBlock, markdownCode, markdownHtmlText, markdownMessage, markdownText } from './markdown-escape.js';
import { type FindingGroup, sourceOf } from './summary.js';
import { visible } from './visible.js';
import { comparesWords, type WordRun, wordDiff } from './word-diff.js';

const MOST_EVIDENCE_LINES = 12;

/** Cuts a text to `length`, unless the reader asked for everything. */
export type Shorten = (text: string, length: number) => string;

/** The rule, the place and the cases, on one line. */
export function findingTitle({ finding, subjects }: FindingGroup): string {
  const { rule, key, path, count } = finding;
  const place = key ?? (path === '$' ? '' : path);
  return [
    `**${rule}**`,
    place && `at ${markdownCode(clip(place, 200))}`,
    count && `(${counted(count, 'time')})`,
    subjects.length > 0 && `in ${codeList(subjects)}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function codeList(names: readonly string[]): string {
  return listed(
    names.map((name) => markdownCode(clip(name, 200))),
    8,
  );
}

export function findingBlock(group: FindingGroup, all: boolean): string {
  const { finding } = group;
  const { message, migration, suspects, next } = finding;
  const shorten = shortener(all);
  const source = sourceOf(finding);
  const suspected = suspects?.map(
    ({ kind, span }) => `${markdownCode(shorten(collapseWhitespace(span), 100))} (${kind})`,
  );
  return [
    findingTitle(group) + (source && ` · ${markdownCode(shorten(source, 200))}`),
    markdownMessage(shorten(message, 1000)),
    comparesWords(finding) ? sideBySide(finding, shorten) : evidence(finding, all),
    suspected?.length && `Suspect: ${listed(suspected, all ? suspected.length : 8)}`,
    migration && `Waived by the migration ${markdownCode(migration)}.`,
    next && `Next: ${markdownMessage(shorten(next, 1000))}`,
    factList(budgetAdvice(finding), shorten),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function factList(facts: readonly Fact[], shorten: Shorten): string {
  return facts.map(([label, text]) => `- **${markdownText(label)}:** ${markdownText(shorten(text, 1500))}`).join('\n');
}

/** The budget review of one migration. The justification comes first, so that it is the last to be left out. */
export function increaseBlocks({ migration, limits, justification }: JustifiedIncrease, all: boolean): string[] {
  const block = (title: string, facts: Fact[]): string => `${title}\n\n${factList(facts, shortener(all))}`;
  return [
    block(`**Justification** in ${markdownCode(migration.file)}`, justification),
    ...limits.map(({ title, facts }) => block(markdownCode(title), facts)),
  ];
}

export function shortener(all: boolean): Shorten {
  return all ? (text) => text : clip;
}

/** The lines of a text, each behind `mark`. */
export function quotedLines(text: string, mark: string, all: boolean): string[] {
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  const shown = all ? lines : lines.slice(0, MOST_EVIDENCE_LINES).map((line) => clip(line, 400));
  const rest = lines.length > shown.length ? [`… ${counted(lines.length - shown.length, 'more line')}`] : [];
  return [...shown, ...rest].map((line) => mark + line);
}

function evidence({ before = '', after = '' }: Finding, all: boolean): string {
  const afterMark = after.startsWith('stderr: ') ? '  ' : '+ ';
  const lines = [...quotedLines(before, '- ', all), ...quotedLines(after, afterMark, all)];
  return lines.length > 0 ? markdownBlock(lines.join('\n'), 'diff') : '';
}

function sideBySide({ before = '', after = '' }: Finding, shorten: Shorten): string {
  const words = (text: string): string => shorten(collapseWhitespace(visible(text)), 4000);
  const runs = wordDiff(words(before), words(after));
  const cell = (changed: WordRun['is'], tag: string): string => {
    // Runs that meet once the other side's are gone are escaped together: `@` and `name` would join.
    let html = '';
    let same = '';
    for (const { text, is } of runs) {
      if (is === 'same') same += text;
      if (is !== changed) continue;
      html += `${markdownHtmlText(same)}<${tag}>${markdownHtmlText(text)}</${tag}>`;
      same = '';
    }
    return `<td>${html}${markdownHtmlText(same)}</td>`;
  };
  return `<table><tr><th>Baseline</th><th>Candidate</th></tr><tr>${cell('removed', 'del')}${cell('added', 'ins')}</tr></table>`;
}
