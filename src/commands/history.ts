import { Args, Flags } from '@oclif/core';
import { RESULT_FORMATS } from '../render/render.js';
import { repeatable, resultFlags, rootFlag, runFlags, selectorsFlag } from './flags.js';
import { destinationsOf, ReportingCommand, writeResults } from './reporting-command.js';
import { logProgress, showProgress } from './terminal.js';

export default class History extends ReportingCommand {
  static override summary = 'Show when each output grew, and which commit lost a key or a phrase.';
  static override description =
    'Reads golden/ from git, and never touches the working tree. Exits 0, or 2 if the history cannot be read.';
  static override examples = [
    { description: "Each case's size at every commit that changed it:", command: 'contract history' },
    { description: 'Find the commit that lost a key:', command: "contract history v1.0.. --path '$.todos[*].status'" },
    { description: 'See what the gate would have said:', command: 'contract history HEAD~10.. --live' },
  ];
  static override args = {
    range: Args.string({
      ignoreStdin: true,
      description: 'A commit with all before it, or FROM..TO; HEAD by default.',
    }),
  };
  static override flags = {
    path: selectorsFlag('Name the commits at which this was lost or gained.'),
    span: Flags.string({ ...repeatable, helpValue: '"WORDS"', summary: 'The same for a phrase.' }),
    case: Flags.string({ ...repeatable, helpValue: 'CASE', summary: 'Only this contract, case or glob.' }),
    live: Flags.boolean({
      summary: "Build and run each commit under today's contracts and workloads, and give its verdict.",
    }),
    last: Flags.integer({
      char: 'n',
      min: 1,
      helpValue: 'N',
      summary: 'Only the newest N commits; with --live and no FROM, 50.',
    }),
    root: rootFlag,
    jobs: runFlags.jobs,
    ...resultFlags,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(History);
    const { root, jobs, live, last } = flags;
    const destinations = destinationsOf(flags, RESULT_FORMATS);
    const [{ history }, { historyPage }] = await Promise.all([
      import('../features/history/history.js'),
      import('../features/history/page.js'),
    ]);
    const result = await history({
      root,
      jobs,
      live,
      last,
      range: args.range,
      cases: flags.case,
      paths: flags.path,
      spans: flags.span,
      onProgress: live ? logProgress : showProgress,
    });
    await writeResults(destinations, result, historyPage(result), flags.all);
  }
}
