import { Errors, Flags } from '@oclif/core';
import { exitCodeOf } from '../model/verdict.js';
import { RESULT_FORMATS } from '../render/render.js';
import { caseArg, resultFlags, rootFlag } from './flags.js';
import { destinationsOf, ReportingCommand, writeResults } from './reporting-command.js';
import { showProgress } from './terminal.js';

const percentFlag = Flags.custom({
  async parse(input) {
    const percent = Number(/^(\d+(?:\.\d+)?)%?$/.exec(input)?.[1]);
    if (percent <= 100) return percent;
    throw new Errors.CLIError(`${input} is not a percentage from 0 to 100, such as 90`);
  },
});

export default class Audit extends ReportingCommand {
  static override summary = 'Damage the golden outputs on purpose, and list what the contracts let through.';
  static override description =
    'Runs no program and writes no file. Exits 1 below --min-score or if an undamaged output does not pass, and 2 if something could not be audited.';
  static override examples = [
    { description: 'See what a contract would miss:', command: 'contract audit list' },
    { description: 'Keep the contracts tight in CI:', command: 'contract audit --min-score 90' },
  ];
  static override strict = false;
  static override args = {
    case: caseArg,
  };
  static override flags = {
    'min-score': percentFlag({ helpValue: 'N', summary: 'Exit 1 if less than N percent of the damage fails.' }),
    seed: Flags.integer({
      min: 0,
      default: 1,
      helpValue: 'N',
      summary: 'Picks the sample, if there is too much to try.',
    }),
    'fail-on': Flags.option({
      options: ['fail', 'review'] as const,
      summary: 'The mildest verdict that counts as caught; by default fail.',
    })(),
    root: rootFlag,
    ...resultFlags,
  };

  async run(): Promise<void> {
    const { flags, argv } = await this.parse(Audit);
    const { root, seed, all, 'min-score': minScore, 'fail-on': failOn } = flags;
    const destinations = destinationsOf(flags, RESULT_FORMATS);
    const { audit } = await import('../features/audit/audit.js');
    const { auditPage } = await import('../features/audit/page.js');
    const report = await audit({ root, seed, minScore, failOn, cases: argv as string[], onProgress: showProgress });
    await writeResults(destinations, report, auditPage(report, { all }), all);
    process.exitCode = exitCodeOf(report.verdict);
  }
}
