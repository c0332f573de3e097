import { code, type Phrase, type Span, spansOf } from './page.js';
import { escapeMarkup, plain, plainLine } from './visible.js';

// GitHub finds mentions, references, links, emoji and math in the rendered text, where no backslash or entity is
// left to stop it. It leaves code alone, so a word that could be one of them is set as code.
const LIVE_WORD = /@\S|\S@|#\d|[a-z]-\d|:\/\/|www\.|:[\w+-]+:|\$|[0-9a-f]{7}/i;

export const ICONS = { pass: '✅', review: '👀', fail: '❌', invalid: '⚠️', note: '' };

interface TextRun {
  text: string;
  isCode: boolean;
}

function runsOf(text: string): TextRun[] {
  return text.split(/(\s+)/).flatMap((word): TextRun[] => {
    if (!LIVE_WORD.test(word)) return [{ text: word, isCode: false }];
    const [, opening = '', core = '', closing = ''] = /^([("']{0,3})(.*?)([.,;)"']{0,3})$/s.exec(word) ?? [];
    return [opening, core, closing].map((part, index) => ({ text: part, isCode: index === 1 }));
  });
}

/** Two code spans that touch would read as one with a longer fence. */
function inline(runs: TextRun[]): string {
  const joined: TextRun[] = [];
  for (const run of runs.filter(({ text }) => text !== '')) {
    const last = joined.at(-1);
    if (last?.isCode === run.isCode) last.text += run.text;
    else joined.push({ ...run });
  }
  return joined
    .map(({ text, isCode }) =>
      isCode ? markdownCode(text) : text.replace(/[\\`*_~[\]|#]/g, '\\$&').replace(/[&<>]/g, escapeMarkup),
    )
    .join('');
}

function fenceFor(text: string, shortest: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), shortest));
}

/** A phrase as one line. Spans are escaped together, since `@` in one and a name in the next would join. */
export function markdownText(phrase: Phrase, all = true): string {
  const spans = spansOf(phrase, all).flatMap((span): Span[] => {
    if (span.as === 'place') return [{ as: 'plain', text: 'at ' }, code(span.text)];
    if (span.as === 'label') return [];
    if (span.as === 'badge') return [{ as: 'plain', text: `${ICONS[span.tone]} ${span.text}` }];
    if (span.as !== 'message') return [span];
    const parts = span.text.split(/(?<!`)`([^`]+)`(?!`)/);
    return parts.map((text, index) => ({ as: index % 2 ? 'code' : 'plain', text }));
  });
  let [line, prose] = ['', ''];
  const runs: TextRun[] = [];
  const endProse = (): void => {
    runs.push(...runsOf(plain(prose).replace(/\s+/g, ' ')));
    prose = '';
  };
  for (const { as, text } of spans) {
    if (as === 'code' || as === 'strong') endProse();
    if (as === 'code') runs.push({ text, isCode: true });
    else if (as === 'strong') line += `${inline(runs.splice(0))}**${markdownText(text)}**`;
    else prose += text;
  }
  endProse();
  return (line + inline(runs))
    .trim()
    .replace(/^[-+=](?!\d)/, '\\$&')
    .replace(/^(\d+)([.)])/, '$1\\$2');
}

export function markdownCode(text: string): string {
  const line = plainLine(text) || ' ';
  const fence = fenceFor(line, 1);
  const padding = /^[` ]|[` ]$/.test(line) && line.trim() !== '' ? ' ' : '';
  return fence + padding + line + padding + fence;
}

export function markdownBlock(text: string, language: 'text' | 'diff' = 'text'): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${plain(text)}\n${fence}`;
}

/** `cells` are Markdown already. A pipe ends a cell even inside code. */
export function markdownRow(cells: readonly string[]): string {
  const escaped = cells.map((cell) => cell.replace(/\\.|\|/g, (match) => (match === '|' ? '\\|' : match)));
  return `| ${escaped.join(' | ')} |`;
}

/** Prose inside an HTML block, where Markdown is not read. It holds no line break, which could end the block. */
export function markdownHtmlText(text: string): string {
  return runsOf(plain(text).replace(/\s+/g, ' '))
    .map((run) => (run.isCode ? `<code>${escapeMarkup(run.text)}</code>` : escapeMarkup(run.text)))
    .join('');
}
