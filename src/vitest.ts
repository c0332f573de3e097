// This import stays in the declaration file, where vitest's types must be loaded before they are extended.
import 'vitest';
import { expect } from 'vitest';
import { type CheckOptions, check, type Report } from './index.js';
import { checkArgument, checkOptions, NAME, oneOf } from './library/options.js';
import { isObject } from './model/value.js';
import { exitCodeOf, VERDICTS } from './model/verdict.js';
import { renderText } from './render/report/render.js';

export interface KeepContractOptions extends Omit<CheckOptions, 'cases'> {
  /** The mildest verdict that breaks the contract; `fail` by default. */
  failOn?: 'fail' | 'review';
}

declare module 'vitest' {
  interface Assertion<T> {
    /**
     * Checks the cases that a name, a glob or a list of them selects, or takes the report of `check` or `diff`.
     * What could not be checked fails, with `.not` too. Await it.
     */
    toKeepContract(
      options?: T extends Report ? Pick<KeepContractOptions, 'failOn'> : KeepContractOptions,
    ): Promise<void>;
  }
}

interface MatchResult {
  pass: boolean;
  message(): string;
}

const FAIL_ON = { failOn: oneOf(['fail', 'review']) };

function isReport(value: unknown): value is Report {
  return isObject(value) && VERDICTS.some((verdict) => verdict === value.verdict) && Array.isArray(value.cases);
}

function resultOf(report: Report, failOn: KeepContractOptions['failOn']): MatchResult {
  // A returned result would satisfy one of the two forms.
  if (report.verdict === 'invalid') throw new Error(renderText(report));
  const pass = exitCodeOf(report.verdict, failOn) === 0;
  return { pass, message: () => `${pass ? 'Expected the contract to be broken.\n\n' : ''}${renderText(report)}` };
}

expect.extend({
  toKeepContract(received: unknown, options: KeepContractOptions = {}): MatchResult | Promise<MatchResult> {
    if (isReport(received)) {
      checkOptions<Pick<KeepContractOptions, 'failOn'>>('toKeepContract() on a report', options, FAIL_ON);
      return resultOf(received, options.failOn);
    }
    const cases = [received].flat() as string[];
    checkArgument('What toKeepContract() is given', received, {
      expected: 'a contract name, a case id, a glob, a list of those, or an awaited report',
      test: () => cases.length > 0 && cases.every(NAME.test),
    });
    checkArgument('The options of toKeepContract()', options, {
      expected: 'an object without `cases`, which go to expect()',
      test: (value) => isObject(value) && !('cases' in value),
    });
    const { failOn, ...rest } = options;
    checkOptions('toKeepContract()', { failOn }, FAIL_ON);
    return check({ ...rest, cases }).then((report) => resultOf(report, failOn));
  },
});
