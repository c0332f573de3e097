import { Args, Flags } from '@oclif/core';
import { RESULT_FORMATS } from '../render/render.js';
import { baselineFlags, baselineOptions, cliFlag, resultFlags, rootFlag, runOptions } from './flags.js';
import { destinationsOf, ReportingCommand, writeResults } from './reporting-command.js';

export default class Trial extends ReportingCommand {
  static override summary = 'Give both outputs to a real consumer, in pairs, and grade its answers.';
  static override description =
    'Answers are saved as they arrive, so the same command resumes an interrupted trial. Exits 1 if only the candidate misses a critical fact, and 2 if the trial or a pair is invalid.';
  static override examples = [
    {
      description: 'Check the trial and count its calls, but make none:',
      command: 'contract trial pick-task --dry-run',
    },
    {
      description: 'Try a branch, and write the result for the pull request:',
      command: 'contract trial pick-task --base origin/main --report markdown=trial.md',
    },
    { description: 'See which parts of the output the tasks need:', command: 'contract trial pick-task --prune' },
    {
      description: "Save a result that a migration's evidence can name:",
      command: 'contract trial pick-task --report json=evidence/pick-task.json',
    },
  ];
  static override args = {
    name: Args.string({ required: true, ignoreStdin: true, description: 'The name of a file in contracts/trials/.' }),
  };
  static override flags = {
    'dry-run': Flags.boolean({ summary: 'Print the number of calls and the tokens they would be shown, and stop.' }),
    fresh: Flags.boolean({ summary: 'Discard the saved answers, and ask again.' }),
    prune: Flags.boolean({
      summary: "Leave out one part of the candidate's output at a time, and list the facts missed without it.",
    }),
    parts: Flags.integer({
      min: 1,
      helpValue: 'N',
      dependsOn: ['prune'],
      summary: "With --prune: try each output's N largest parts; by default 30.",
    }),
    ...baselineFlags,
    cli: cliFlag,
    root: rootFlag,
    jobs: Flags.integer({ char: 'j', min: 1, helpValue: 'N', summary: 'Pairs to run at once; by default one.' }),
    ...resultFlags,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Trial);
    const destinations = destinationsOf(flags, RESULT_FORMATS);
    const options = {
      ...runOptions(flags),
      ...baselineOptions(flags),
      name: args.name,
      dryRun: flags['dry-run'],
      fresh: flags.fresh,
    };
    if (flags.prune) {
      const { prune, pruneExitCode } = await import('../features/trial/prune.js');
      const outcome = await prune({ ...options, parts: flags.parts });
      const { prunePage } = await import('../features/trial/prune-page.js');
      await writeResults(destinations, outcome, prunePage(outcome), flags.all);
      process.exitCode = pruneExitCode(outcome);
      return;
    }
    const { runTrial, trialExitCode } = await import('../features/trial/trial.js');
    const outcome = await runTrial(options);
    const { trialPage } = await import('../features/trial/page.js');
    await writeResults(destinations, outcome, trialPage(outcome), flags.all);
    process.exitCode = trialExitCode(outcome);
  }
}
