import { Args, Errors, Flags } from '@oclif/core';
import { exitCodeOf } from '../model/verdict.js';
import { reportFlags, rootFlag } from './flags.js';
import { destinationsOf, ReportingCommand, writeResult } from './reporting-command.js';
import { showProgress, wantsColor } from './terminal.js';

const FORMATS = ['text', 'json'] as const;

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
    case: Args.string({ ignoreStdin: true, description: 'Contract names, case ids or globs; all by default.' }),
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
    ...reportFlags,
    format: Flags.option({ options: FORMATS, summary: 'The format on stdout; by default text.' })(),
  };

  async run(): Promise<void> {
    const { flags, argv } = await this.parse(Audit);
    const { root, seed, all, 'min-score': minScore, 'fail-on': failOn } = flags;
    const destinations = destinationsOf(flags, FORMATS);
    const [{ audit }, { renderAudit }, { renderJson }] = await Promise.all([
      import('../features/audit/audit.js'),
      import('../features/audit/text.js'),
      import('../render/json.js'),
    ]);
    const report = await audit({ root, seed, minScore, failOn, cases: argv as string[], onProgress: showProgress });
    for (const { format, file } of destinations) {
      const color = file === undefined && wantsColor();
      writeResult(format === 'json' ? renderJson(report) : renderAudit(report, { all, color }), file);
    }
    process.exitCode = exitCodeOf(report.verdict);
  }
}
