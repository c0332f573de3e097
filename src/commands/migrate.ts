import { Args, Flags } from '@oclif/core';
import type { MigrateResult } from '../features/migrate/migrate.js';
import { counted } from '../model/wording.js';
import { renderReport } from '../render/render.js';
import { plain } from '../render/visible.js';
import { baselineFlags, baselineOptions, caseArg, cliFlag, justificationFlags, runFlags, runOptions } from './flags.js';
import { ReportingCommand } from './reporting-command.js';
import { wantsColor } from './terminal.js';

export default class Migrate extends ReportingCommand {
  static override summary = "Write a migration that declares today's failing findings.";
  static override examples = [
    { description: 'Declare a loss:', command: 'contract migrate drop-history --reason "History moved behind --all."' },
    {
      description: 'Justify a larger output:',
      command:
        'contract migrate add-owner --reason "Tasks name their owner." --consumer "The dispatcher routes by owner." --evidence docs/routing.md --alternatives "A second call costs more."',
    },
  ];
  static override strict = false;
  static override args = {
    id: Args.string({
      required: true,
      ignoreStdin: true,
      description: 'The name of the file to write in contracts/migrations/.',
    }),
    case: caseArg,
  };
  static override flags = {
    reason: Flags.string({ required: true, helpValue: 'TEXT', summary: 'Why the change is made, for the reviewer.' }),
    ...justificationFlags,
    ...baselineFlags,
    cli: cliFlag,
    ...runFlags,
    json: Flags.boolean({ summary: 'Print the JSON report of the check, with the file written under `recorded`.' }),
  };

  async run(): Promise<void> {
    const { args, argv, flags } = await this.parse(Migrate);
    const { reason, consumer, evidence, alternatives } = flags;
    const { migrate } = await import('../features/migrate/migrate.js');
    const result = await migrate({
      ...runOptions(flags),
      ...baselineOptions(flags),
      cases: argv.slice(1) as string[],
      id: args.id,
      reason,
      consumer,
      evidence,
      alternatives,
    });
    const { report, written, unwaivable, undeclared = 0 } = result;
    if (flags.json || (!written && (report.verdict === 'fail' || report.verdict === 'invalid'))) {
      process.stdout.write(await renderReport(report, flags.json ? 'json' : 'text', { color: wantsColor() }));
    }
    if (report.verdict === 'invalid') process.exitCode = 2;
    else process.exitCode = unwaivable + undeclared > 0 ? 1 : 0;
    if (!flags.json && report.verdict !== 'invalid') process.stdout.write(plain(outcomeText(result, flags.base)));
  }
}

function outcomeText({ written, unwaivable, undeclared }: MigrateResult, base: string | undefined): string {
  const left =
    unwaivable > 0
      ? `${counted(unwaivable, 'failure')} cannot be waived by any migration as things stand; \`contract check\` says what to do.\n`
      : '';
  if (!written) return `There is no failing finding to declare, so no migration was written.\n${left}`;
  const losses = undeclared
    ? `The new format came with ${counted(undeclared, 'failure')}, which it does not declare. See \`contract check\`, and mend them or declare them in another migration.\n`
    : '';
  const first = written.needsJustification
    ? 'Fill in its `justification`'
    : 'Read it, and delete any entry that you did not intend';
  return `Wrote ${written.file}:\n\n${written.text.replace(/^(?=.)/gm, '  ')}\n${left}${losses}${first}. Then run \`contract update${base ? ` --base ${base}` : ''}\`.\n`;
}
