import type { RE2JS } from 're2js';
import type { Range } from '../model/draft.js';
import { LIMITS, tooMany } from '../model/limits.js';
import { prebuilt } from '../model/prebuilt.js';
import { InvalidInput } from '../model/problem.js';
import { compiledOnce, withTimeLimit } from '../model/time-limit.js';
import { listed } from '../model/wording.js';

const ALWAYS_QUICK_CHARS = 256;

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
      throw new InvalidInput(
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

/** JSONPath's `match` and `search` take an I-Regexp (RFC 9485), in which a dot matches neither CR nor LF. */
export function testIRegexp(pattern: string, text: string, isWhole: boolean): boolean {
  const translated = pattern.replace(/\\.|\[(?:\\.|[^\]\\])*\]|\./gs, (part) => (part === '.' ? '[^\\r\\n]' : part));
  const matcher = compilePattern(translated, false, false).matcher(text);
  return isWhole ? matcher.matches() : matcher.find();
}
