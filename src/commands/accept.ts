import { Flags } from '@oclif/core';
import type { AcceptResult } from '../features/accept/accept.js';
import { exitCodeOf } from '../model/verdict.js';
import { renderReport } from '../render/render.js';
import {
  baselineFlags,
  baselineOptions,
  caseArg,
  cliFlag,
  justificationFlags,
  repeatable,
  runFlags,
  runOptions,
} from './flags.js';
import { ReportingCommand } from './reporting-command.js';
import { wantsColor } from './terminal.js';

export default class Accept extends ReportingCommand {
  static override summary = 'Accept an intended change: write its migration, edit the contracts and record golden/.';
  static override description =
    'On a terminal it asks about one cause at a time. If anything still fails, it writes only the migration and exits 1.';
  static override examples = [
    { description: 'Review each cause:', command: 'contract accept --base origin/main' },
    { description: 'Accept them all, unasked:', command: 'contract accept --reason "History moved behind --all."' },
  ];
  static override strict = false;
  static override args = {
    case: caseArg,
  };
  static override flags = {
    reason: Flags.string({ helpValue: 'TEXT', summary: 'Why the change is made. With it, nothing is asked.' }),
    ...justificationFlags,
    only: Flags.string({
      ...repeatable,
      helpValue: 'RULE',
      summary: 'Accept only the failures of this rule.',
    }),
    ...baselineFlags,
    cli: cliFlag,
    root: runFlags.root,
    jobs: runFlags.jobs,
    json: Flags.boolean({ summary: 'Print the JSON report, with the written files under `recorded`.' }),
  };

  async run(): Promise<void> {
    const { argv, flags } = await this.parse(Accept);
    const { reason, consumer, evidence, alternatives } = flags;
    const { accept } = await import('../features/accept/accept.js');
    const { flagReviewer, Interrupted } = await import('../features/accept/reviewer.js');
    const { TerminalReviewer } = await import('./questions.js');
    const isAsking = reason === undefined && !flags.json && process.stdin.isTTY && process.stdout.isTTY;
    const person = isAsking ? new TerminalReviewer({ consumer, evidence, alternatives }) : undefined;
    const only = flags.only?.flatMap((rules) => rules.split(',').map((rule) => rule.trim()));
    const options = { ...runOptions(flags), ...baselineOptions(flags), cases: argv as string[], only };
    try {
      const result = await accept(options, person ?? flagReviewer({ reason, consumer, evidence, alternatives }));
      process.stdout.write(
        flags.json ? await renderReport(result.report, 'json') : await outcomeText(result, isAsking),
      );
      process.exitCode = exitCodeOf(result.report.verdict);
    } catch (error) {
      if (!(error instanceof Interrupted)) throw error;
      process.stdout.write('\nStopped. Nothing was written.\n');
      process.exitCode = 1;
    } finally {
      person?.close();
    }
  }
}

async function outcomeText(result: AcceptResult, wasAsked: boolean): Promise<string> {
  const { acceptText } = await import('../features/accept/page.js');
  return acceptText(result, { color: wantsColor() }, wasAsked);
}
