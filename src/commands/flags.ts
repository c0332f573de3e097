import { Args, Flags } from '@oclif/core';
import type { BaselineOptions, RunOptions } from '../model/options.js';
import type { Selector } from '../model/schemas/contract.js';
import { REPORT_FORMATS, RESULT_FORMATS } from '../render/render.js';
import { showProgress } from './terminal.js';

/** A flag that may be given several times, with one value each. */
export const repeatable = { multiple: true, multipleNonGreedy: true } as const;

export const caseArg = Args.string({
  ignoreStdin: true,
  description: 'Contract names, case ids or globs; all by default.',
});

export const rootFlag = Flags.string({
  helpValue: 'DIR',
  summary: 'The folder that holds contracts/; by default the nearest one at or above this one.',
});

export const runFlags = {
  root: rootFlag,
  jobs: Flags.integer({
    char: 'j',
    min: 1,
    helpValue: 'N',
    summary: 'Cases to run at once; by default the number of cores.',
  }),
  repeat: Flags.integer({
    min: 1,
    helpValue: 'N',
    summary: 'Run each case N times; output that differs between runs is invalid.',
  }),
};

export const cliFlag = Flags.string({
  helpValue: '"WORDS"',
  summary: "Start the candidate this way, in place of each contract's cli.",
});

export const baseFlag = Flags.string({
  helpValue: 'REF',
  summary: 'Compare with the merge base with REF. Also read from CONTRACT_BASE.',
});

export const baselineFlags = {
  base: baseFlag,
  live: Flags.boolean({ summary: 'With --base: build and run the merge base instead of reading its golden files.' }),
  'base-cli': Flags.string({ helpValue: '"WORDS"', summary: 'Compare with what this other executable prints.' }),
};

export const justificationFlags = {
  consumer: Flags.string({
    helpValue: 'TEXT',
    summary: 'For a budget increase: who reads the added output, and what for.',
  }),
  evidence: Flags.string({
    helpValue: 'TEXT',
    summary: "For a budget increase: a link, a file or a trial's result.",
  }),
  alternatives: Flags.string({
    helpValue: 'TEXT',
    summary: 'For a budget increase: why trimming or bounding the output is worse.',
  }),
};

export const failOnFlag = Flags.option({
  options: ['fail', 'review'] as const,
  summary: 'The mildest verdict that exits 1; by default fail.',
})();

export const reportFlags = {
  format: Flags.option({ options: REPORT_FORMATS, summary: 'The format on stdout; by default text.' })(),
  json: Flags.boolean({ summary: 'Short for --format json.' }),
  report: Flags.string({
    ...repeatable,
    helpValue: 'FORMAT=FILE',
    summary: 'Also write the report to a file.',
  }),
  all: Flags.boolean({ summary: 'Leave nothing out of a report.' }),
};

/** For a command whose result is a page, and not a report. */
export const resultFlags = {
  ...reportFlags,
  format: Flags.option({ options: RESULT_FORMATS, summary: 'The format on stdout; by default text.' })(),
};

const selectorFlag = Flags.custom<Selector>({
  helpValue: 'SELECTOR',
  async parse(input) {
    const [, kind, value = ''] = /^\{\s*(section|pattern):\s*(.*?)\s*\}$/s.exec(input) ?? [];
    const text = value.replace(/^(["'])(.*)\1$/s, '$2');
    if (!kind) return input;
    return kind === 'section' ? { section: text } : { pattern: text };
  },
});

export const selectorsFlag = (summary: string) => selectorFlag({ ...repeatable, summary });

export function runOptions({
  root,
  jobs,
  repeat,
  cli,
}: Pick<RunOptions, 'root' | 'jobs' | 'repeat' | 'cli'>): RunOptions {
  return { root, jobs, repeat, cli, onProgress: showProgress };
}

/** A flag that names another baseline wins over CONTRACT_BASE. */
export function baselineOptions(flags: {
  base?: string;
  live?: boolean;
  'base-cli'?: string;
  reset?: boolean;
}): BaselineOptions {
  const baseCli = flags['base-cli'];
  const inherited = baseCli === undefined && !flags.reset ? process.env.CONTRACT_BASE || undefined : undefined;
  return { base: flags.base ?? inherited, live: flags.live, baseCli };
}
