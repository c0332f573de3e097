import { Args } from '@oclif/core';
import { failOnFlag, reportFlags } from './flags.js';
import { ReportingCommand } from './reporting-command.js';

export default class Report extends ReportingCommand {
  static override summary = 'Merge JSON reports, such as the shards of one run, and render them.';
  static override description = 'Exits as one run would have. A missing, repeated or foreign shard is invalid.';
  static override examples = [
    { description: 'Merge the shards of a run:', command: 'contract report shard-1.json shard-2.json' },
    { description: 'Render a saved report:', command: 'contract report report.json --format markdown' },
    { description: 'Merge every report in a folder:', command: 'contract report reports --report junit=junit.xml' },
  ];
  static override strict = false;
  static override args = {
    file: Args.string({
      required: true,
      ignoreStdin: true,
      description: 'JSON reports, or folders of them; - reads stdin.',
    }),
  };
  static override flags = { 'fail-on': failOnFlag, ...reportFlags };

  async run(): Promise<void> {
    const { flags, argv } = await this.parse(Report);
    const { mergeSavedReports } = await import('../features/saved-reports.js');
    await this.deliver(flags, async () => mergeSavedReports(argv as string[]));
  }
}
