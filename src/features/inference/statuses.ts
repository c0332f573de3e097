import { escapeRegExp } from '../../model/wording.js';
import type { Noted } from './proposal.js';

const MOST_STATUSES = 8;
const SEVERITY =
  /\b(?:error|warning|fatal)(?=:|\[| [A-Z]+\d| {2})|\b(?:ERROR|WARN(?:ING)?|FATAL|FAIL(?:ED)?|SKIP(?:PED)?)\b/g;
/** Before an entry: a letter or two, as in `git status --short`, the `ok` of TAP, or a sign that is no bullet, border or prompt. */
const CODE = /^ *([A-Z]{1,2}(?=\s+\S*[./]\S*$)|(?:not )?ok(?= \d)|[?!]{1,2}(?= )|[✓✔✗✖✘×⚠](?=\s)|\[[ xX]\](?= ))/u;

/** Patterns for what says how an entry stands: a severity, a status code, the sign of a changed or current line. */
export function statusPatterns(lines: string[]): Noted<{ pattern: string }>[] {
  const text = lines.join('\n');
  const words = [...new Set(text.match(SEVERITY))].map((word) => {
    // Where the word is in prose too, a rewording may drop it.
    const count = (pattern: RegExp): number => text.match(pattern)?.filter((found) => found === word).length ?? 0;
    const isOnlyStatus = text.match(new RegExp(`\\b${word}\\b`, 'gi'))?.length === count(SEVERITY);
    if (isOnlyStatus) return `(?i)\\b${word}\\b`;
    return /[a-z]/.test(word) ? String.raw`\b${word}(?:[:\[]| [A-Z]+\d|  )` : `\\b${word}\\b`;
  });
  const codes = lines.flatMap((line) => CODE.exec(line)?.[1] ?? []).map((code) => `^ *${escapeRegExp(code)}\\s`);
  const patterns = [...new Set([...words, ...codes, ...gutterSigns(lines)])];
  return patterns.slice(0, MOST_STATUSES).map((pattern) => ({ value: { pattern }, note: 'a status' }));
}

/** A sign in the first column means something where the other lines leave that column blank. */
function gutterSigns(lines: string[]): string[] {
  if (lines.some((line) => /^(@@ -\d|\d+(,\d+)?[acd]\d)/.test(line)))
    return ['^\\+(?:[^+]|$)', '^-(?:[^-]|$)', '^<', '^>'].filter((sign) =>
      lines.some((line) => new RegExp(sign).test(line)),
    );
  const isCurrent = lines.filter((line) => line.startsWith('* ')).length === 1;
  return isCurrent && lines.every((line) => /^[* ] \S/.test(line)) ? ['^\\* '] : [];
}
