import { collapseWhitespace } from '../model/wording.js';
import { escapeMarkup, plain, plainLine } from './visible.js';

// GitHub finds mentions, references, links, emoji and math in the rendered text, where no backslash or entity is
// left to stop it. It leaves code alone, so a word that could be one of them is set as code.
const LIVE_WORD = /@\S|\S@|#\d|[a-z]-\d|:\/\/|www\.|:[\w+-]+:|\$|[0-9a-f]{7}/i;

interface Run {
  text: string;
  isCode: boolean;
}

function runsOf(text: string): Run[] {
  return text.split(/(\s+)/).flatMap((word): Run[] => {
    if (!LIVE_WORD.test(word)) return [{ text: word, isCode: false }];
    const [, opening = '', core = '', closing = ''] = /^([("']{0,3})(.*?)([.,;)"']{0,3})$/s.exec(word) ?? [];
    return [opening, core, closing].map((part, index) => ({ text: part, isCode: index === 1 }));
  });
}

/** Two code spans that touch would read as one with a longer fence. */
function inline(runs: Run[]): string {
  const joined: Run[] = [];
  for (const run of runs.filter(({ text }) => text !== '')) {
    const last = joined.at(-1);
    if (last?.isCode === run.isCode) last.text += run.text;
    else joined.push({ ...run });
  }
  return joined
    .map(({ text, isCode }) =>
      isCode ? markdownCode(text) : text.replace(/[\\`*_~[\]|#]/g, '\\$&').replace(/[&<>]/g, escapeMarkup),
    )
    .join('')
    .replace(/^[-+=]/, '\\$&')
    .replace(/^(\d+)([.)])/, '$1\\$2');
}

function fenceFor(text: string, shortest: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), shortest));
}

/** Any text as one line of prose. */
export function markdownText(text: string): string {
  return inline(runsOf(collapseWhitespace(plain(text))));
}

/** As `markdownText`, for our own messages, in which backticks mark code. */
export function markdownMessage(message: string): string {
  const parts = collapseWhitespace(plain(message)).split(/(?<!`)`([^`]+)`(?!`)/);
  return inline(parts.flatMap((text, index) => (index % 2 === 1 ? [{ text, isCode: true }] : runsOf(text))));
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
