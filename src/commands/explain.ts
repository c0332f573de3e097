import { Args, Flags } from '@oclif/core';
import { FORMAT_NAMES } from '../formats/document.js';
import { RESULT_FORMATS } from '../render/render.js';
import { baselineFlags, baselineOptions, cliFlag, resultFlags, runFlags, runOptions } from './flags.js';
import { destinationsOf, ReportingCommand, writeResults } from './reporting-command.js';

export default class Explain extends ReportingCommand {
  static override summary = 'Show where the tokens are, what grew, and what is redundant.';
  static override description = 'Runs the case and records nothing. Exits 0, or 2 if something could not be explained.';
  static override examples = [
    { description: 'Explain one case:', command: 'contract explain list/crowded' },
    { description: 'See what a branch added:', command: 'contract explain list/crowded --base origin/main' },
    {
      description: 'Explain a saved output, without a project:',
      command: 'contract explain new.json --against old.json',
    },
  ];
  static override args = {
    case: Args.string({
      ignoreStdin: true,
      description: 'A contract name, a case id, a glob, or a saved output (- reads stdin); all cases by default.',
    }),
  };
  static override flags = {
    ...baselineFlags,
    cli: cliFlag,
    root: runFlags.root,
    jobs: runFlags.jobs,
    against: Flags.string({ helpValue: 'FILE', summary: 'For a saved output: its baseline.' }),
    contract: Flags.string({
      helpValue: 'FILE',
      summary: 'For a saved output: the contract that protects and limits it.',
    }),
    workload: Flags.string({
      helpValue: 'NAME',
      summary: "For a saved output: which of the contract's workloads it is from.",
    }),
    as: Flags.option({
      options: FORMAT_NAMES,
      summary: "For a saved output: its format, if not the contract's or its name's.",
    })(),
    ...resultFlags,
    all: Flags.boolean({ summary: 'Show every path, and every case in full.' }),
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Explain);
    const { against, contract, workload, as, all } = flags;
    const destinations = destinationsOf(flags, RESULT_FORMATS);
    const { explain } = await import('../features/explain/explain.js');
    const { explanationPage } = await import('../features/explain/page.js');
    const explanation = await explain({
      ...runOptions(flags),
      ...baselineOptions(flags),
      target: args.case,
      against,
      contract,
      workload,
      format: as,
      all,
    });
    await writeResults(destinations, explanation, explanationPage(explanation, { all }), all);
    process.exitCode = explanation.errors.length > 0 ? 2 : 0;
  }
}
