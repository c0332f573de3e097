import type { RE2JS } from 're2js';
import type { Range } from '../model/draft.js';
import { LIMITS, tooMany } from '../model/limits.js';
import { prebuilt } from '../model/prebuilt.js';
import { InvalidInput } from '../model/problem.js';
import { compiledOnce, withTimeLimit } from '../model/time-limit.js';
import { listed } from '../model/wording.js';

const ALWAYS_QUICK_CHARS = 256;

class PatternNotValid extends InvalidInput {}

/** Users' patterns run on RE2, so that their time is linear in the output. */
export function compilePattern(pattern: string, ignoreCase = false, isMultiline = true): RE2JS {
  return compiledOnce(`${ignoreCase} ${isMultiline} ${pattern}`, () => {
    const { RE2JS } = prebuilt('re2js');
    let compiled: RE2JS;
    try {
      compiled = RE2JS.compile(
        pattern,
        (isMultiline ? RE2JS.MULTILINE : 0) | (ignoreCase ? RE2JS.CASE_INSENSITIVE : 0),
      );
    } catch (error) {
      throw new PatternNotValid(
        `The pattern ${pattern} is not valid: ${(error as Error).message}. ` +
          'Write it in RE2 syntax, which has no lookaround or backreferences.',
      );
    }
    if (compiled.matcher('').programSize() <= LIMITS.patternInstructions) return compiled;
    throw new InvalidInput(`The pattern ${pattern} is too costly to run. Lower its repeat counts, or split it.`);
  });
}

/** Runs a search with `patterns` through `text`, or through the strings that it holds. */
export function searching<T>(patterns: readonly string[], { length }: string, search: () => T): T {
  // One match is found in linear time, but all of them may take quadratic time.
  if (patterns.length === 0 || length <= ALWAYS_QUICK_CHARS) return search();
  return withTimeLimit(`The pattern ${listed(patterns, 5, ' or ')}`, length * patterns.length, search);
}

/** Each match that is not empty, or its first group unless `whole`. */
export function matchRanges(pattern: string, text: string, whole = false): Range[] {
  return searching([pattern], text, () => {
    const matcher = compilePattern(pattern).matcher(text);
    const ranges: Range[] = [];
    while (matcher.find()) {
      const group = !whole && matcher.groupCount() > 0 && matcher.start(1) >= 0 ? 1 : 0;
      if (matcher.end(group) > matcher.start(group))
        ranges.push({ start: matcher.start(group), end: matcher.end(group) });
      if (ranges.length > LIMITS.places) throw tooManyMatches(pattern);
    }
    return ranges;
  });
}

export function tooManyMatches(pattern: string): InvalidInput {
  return tooMany(`The pattern ${pattern} has`, LIMITS.places, 'matches');
}

/** An escape, a class in brackets, or a dot. */
const CHARACTER_SET = /\\.|\[(?:\\.|[^\]\\])*\]|\./gs;

/** JSONPath's `match` and `search` take an I-Regexp (RFC 9485), in which a dot matches neither CR nor LF. */
export function compileIRegexp(pattern: string): RE2JS {
  return compilePattern(
    pattern.replace(CHARACTER_SET, (part) => (part === '.' ? '[^\\r\\n]' : part)),
    false,
    false,
  );
}

/** The pattern may come from the output. By RFC 9535, one that is not valid matches nothing. */
export function testIRegexp(pattern: string, text: string, isWhole: boolean): boolean {
  try {
    const matcher = compileIRegexp(pattern).matcher(text);
    return isWhole ? matcher.matches() : matcher.find();
  } catch (error) {
    // A repeat count past RE2's limit is valid, so its answer is not known.
    if (error instanceof PatternNotValid && !error.message.includes('invalid repeat count')) return false;
    throw error;
  }
}

/** JavaScript's `\s` and `\S`. RE2's know only ASCII. */
const SPACES: Record<string, string> = {
  '\\s': '\t-\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff',
  '\\S':
    '\\x00-\\x08\\x0e-\\x1f!-\u009f\u00a1-\u167f\u1681-\u1fff\u200b-\u2027\u202a-\u202e\u2030-\u205e\u2060-\u2fff\u3001-\ufefe\uff00-\u{10ffff}',
};

/** Lookaround, backreferences and empty classes, which RE2 lacks or reads otherwise. */
const NOT_FOR_RE2 = /\(\?<?[=!]|(?<!\\)(\\[1-9k]|\[\^?\])/;

/** A JSON Schema's pattern is JavaScript's. It runs on RE2 if it can, and otherwise only the time limit bounds it. */
export function compileSchemaPattern(pattern: string, flags: string): { test(text: string): boolean } {
  if (NOT_FOR_RE2.test(pattern)) return new RegExp(pattern, flags);
  const translated = pattern.replace(CHARACTER_SET, (part) => {
    if (part === '.') return '[^\n\r\u2028\u2029]';
    return SPACES[part] ? `[${SPACES[part]}]` : part.replace(/\\./gs, (escaped) => SPACES[escaped] ?? escaped);
  });
  try {
    const compiled = compilePattern(prebuilt('re2js').RE2JS.translateRegExp(translated), false, false);
    // Ajv tells patterns apart by their text.
    const matcher = { test: (text: string): boolean => compiled.matcher(text).find(), toString: (): string => pattern };
    return matcher;
  } catch {
    return new RegExp(pattern, flags);
  }
}
