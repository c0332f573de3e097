import { Errors, Flags } from '@oclif/core';
import { parseShard, SHARD_SYNTAX } from '../model/options.js';
import {
  baselineFlags,
  baselineOptions,
  caseArg,
  cliFlag,
  failOnFlag,
  reportFlags,
  runFlags,
  runOptions,
} from './flags.js';
import { ReportingCommand } from './reporting-command.js';

const shardFlag = Flags.custom({
  helpValue: 'I/N',
  summary: 'Check part I of N, split by contract. Merge the parts with `contract report`.',
  async parse(input) {
    const shard = parseShard(input);
    if (!shard) throw new Errors.CLIError(`${input} is not ${SHARD_SYNTAX}`);
    return shard;
  },
});

export default class Check extends ReportingCommand {
  static override summary = 'Run the cases, and fail an output that lost something.';
  static override description = 'Exits 0 for pass and review, 1 for fail, and 2 if something could not be checked.';
  static override examples = [
    { description: 'Compare with golden/:', command: 'contract check' },
    { description: 'Gate a branch before it is merged:', command: 'contract check --base origin/main' },
    { description: 'See whether an upgrade is safe:', command: 'contract check list --base-cli "node old/cli.js"' },
  ];
  static override strict = false;
  static override args = {
    case: caseArg,
  };
  static override flags = {
    ...baselineFlags,
    cli: cliFlag,
    'fail-on': failOnFlag,
    shard: shardFlag(),
    ...runFlags,
    ...reportFlags,
  };

  async run(): Promise<void> {
    const { flags, argv } = await this.parse(Check);
    const { check } = await import('../features/check.js');
    await this.deliver(flags, (display) =>
      check({ ...runOptions(flags), ...baselineOptions(flags), cases: argv as string[], shard: flags.shard, display }),
    );
  }
}
