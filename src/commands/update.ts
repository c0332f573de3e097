import { Args, Flags } from '@oclif/core';
import { baseFlag, baselineOptions, reportFlags, runFlags, runOptions } from './flags.js';
import { ReportingCommand } from './reporting-command.js';

export default class Update extends ReportingCommand {
  static override summary = 'Record golden/ and mark migrations applied, all or nothing.';
  static override description =
    'Writes nothing, and exits 1, if a failure is not waived or the result would not pass its own contract.';
  static override examples = [
    { description: 'Record every contract:', command: 'contract update' },
    {
      description: "Start from the merge base's record, which also resolves conflicts in golden/:",
      command: 'contract update --base origin/main',
    },
    { description: 'Start over while setting up a contract:', command: 'contract update list --reset' },
  ];
  static override strict = false;
  static override args = {
    contract: Args.string({ ignoreStdin: true, description: 'Contract names or globs; all by default.' }),
  };
  static override flags = {
    base: baseFlag,
    reset: Flags.boolean({ summary: 'Ignore the old record. The pre-merge gate still sees the change.' }),
    ...runFlags,
    ...reportFlags,
  };

  async run(): Promise<void> {
    const { flags, argv } = await this.parse(Update);
    const { update } = await import('../features/update.js');
    await this.deliver(flags, (display) =>
      update({
        ...runOptions(flags),
        base: baselineOptions(flags).base,
        reset: flags.reset,
        cases: argv as string[],
        display,
      }),
    );
  }
}
