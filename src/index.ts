import { isObject } from './model/value.js';

// The library. Every name exported here is a promise to every later release.

import { decode } from './compare/decode.js';
import { check as runCheck } from './features/check.js';
import { diff as judgeSaved } from './features/diff.js';
import { FORMAT_NAMES, type FormatName, isStructured } from './formats/document.js';
import { invalidReport } from './judge/report.js';
import {
  COUNT,
  checkArgument,
  checkOptions,
  isWrapped,
  listOf,
  NAME,
  oneOf,
  type Shape,
  SWITCH,
  TEXT,
} from './library/options.js';
import { measureText } from './measure/measure.js';
import type * as gate from './model/options.js';
import { InvalidInput } from './model/problem.js';
import type { Selector } from './model/schemas/contract.js';
import type { Report } from './model/schemas/report.js';
import type { Sizes } from './model/sizes.js';
import { TOKENIZERS, type Tokenizer } from './model/sizes.js';

export type { Severity } from './model/rule.js';
export type { CaseReport, Finding, Problem } from './model/schemas/report.js';
export type { Verdict } from './model/verdict.js';
export type { RuleId } from './rules/shared/registry.js';
export type { FormatName as Format, Report, Selector, Sizes, Tokenizer };

export type CheckOptions = Pick<
  gate.CheckOptions,
  'cwd' | 'root' | 'cases' | 'base' | 'live' | 'baseCli' | 'cli' | 'jobs' | 'repeat'
>;

/** An output itself, or the file that holds it. */
export type Output = string | { file: string };

export interface DiffOptions extends Omit<gate.DiffOptions, 'detail' | 'display'> {
  /** The output of the candidate's detail command, for the contract's projections. */
  detail?: Output;
}

export interface MeasureOptions {
  /** Decides what `compactChars` leaves out; `text` by default, for which it equals `chars`. */
  format?: FormatName;
  /** `o200k_base` by default. */
  tokenizer?: Tokenizer;
}

const OUTPUT: Shape = {
  expected: 'the output as a string, or { file: path }',
  test: (value) => TEXT.test(value) || isWrapped(value, 'file'),
};

const SELECTORS = listOf(
  'selectors: a JSONPath, { section } or { pattern }',
  (value) => NAME.test(value) || isWrapped(value, 'section') || isWrapped(value, 'pattern'),
);

/** Runs the gate, as `contract check` does. It never rejects: what could not be checked is an `invalid` report. */
export async function check(options: CheckOptions = {}): Promise<Report> {
  try {
    checkOptions('check()', options, {
      cwd: NAME,
      root: NAME,
      cases: listOf('contract names, case ids or globs', NAME.test),
      base: NAME,
      live: SWITCH,
      baseCli: NAME,
      cli: NAME,
      jobs: COUNT,
      repeat: COUNT,
    });
  } catch (error) {
    return invalidReport(error);
  }
  const inherited = options.baseCli === undefined ? process.env.CONTRACT_BASE || undefined : undefined;
  return runCheck({ ...options, base: options.base ?? inherited });
}

/** Judges two outputs, as `contract diff` does. It needs no project, and never rejects. */
export async function diff(base: Output, candidate: Output, options: DiffOptions = {}): Promise<Report> {
  try {
    checkArgument('The baseline', base, OUTPUT);
    checkArgument('The candidate', candidate, OUTPUT);
    checkOptions('diff()', options, {
      cwd: NAME,
      contract: NAME,
      infer: SWITCH,
      rules: { expected: 'a map from rules to severities', test: isObject },
      require: SELECTORS,
      digests: SELECTORS,
      instructions: SELECTORS,
      format: oneOf(FORMAT_NAMES),
      candidateFormat: oneOf(FORMAT_NAMES),
      workload: NAME,
      detail: OUTPUT,
    });
  } catch (error) {
    return invalidReport(error);
  }
  const saved = (output: Output): gate.SavedOutput => (typeof output === 'string' ? { text: output } : output);
  const detail = options.detail === undefined ? undefined : saved(options.detail);
  return judgeSaved(saved(base), saved(candidate), { ...options, detail });
}

/** The five sizes of an output, as budgets count them. Throws on a bad option, or text that is not in `format`. */
export function measure(text: string, options: MeasureOptions = {}): Sizes {
  checkArgument('The text to measure', text, TEXT);
  checkOptions('measure()', options, { format: oneOf(FORMAT_NAMES), tokenizer: oneOf(TOKENIZERS) });
  const { format = 'text', tokenizer = 'o200k_base' } = options;
  const decoded = isStructured({ format }) && decode({ stdout: text, exit: 0 }, { format });
  if (decoded && 'broken' in decoded)
    throw new InvalidInput(`The text is not ${format}: ${decoded.broken}. Measure it without \`format\`.`);
  return measureText(text, { format, tokenizer });
}
