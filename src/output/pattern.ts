import type { RE2JS } from 're2js';
import type { Range } from '../model/draft.js';
import { LIMITS } from '../model/limits.js';
import { prebuilt } from '../model/prebuilt.js';
import { InvalidInput } from '../model/problem.js';
import { remembered } from './memo.js';

/** Users' patterns run on RE2, so that their time is linear in the output. */
export function compilePattern(pattern: string, ignoreCase = false): RE2JS {
  return remembered(compilePattern, `${ignoreCase} ${pattern}`, () => {
    const { RE2JS } = prebuilt('re2js');
    let compiled: RE2JS;
    try {
      compiled = RE2JS.compile(pattern, RE2JS.MULTILINE | (ignoreCase ? RE2JS.CASE_INSENSITIVE : 0));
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

/** Each match that is not empty, or its first group unless `whole`. */
export function matchRanges(pattern: string, text: string, whole = false): Range[] {
  const matcher = compilePattern(pattern).matcher(text);
  const ranges: Range[] = [];
  while (matcher.find()) {
    const group = !whole && matcher.groupCount() > 0 && matcher.start(1) >= 0 ? 1 : 0;
    if (matcher.end(group) > matcher.start(group))
      ranges.push({ start: matcher.start(group), end: matcher.end(group) });
  }
  return ranges;
}
