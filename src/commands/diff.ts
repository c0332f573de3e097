import { Args, Flags } from '@oclif/core';
import { FORMAT_NAMES } from '../formats/document.js';
import { failOnFlag, repeatable, reportFlags, selectorsFlag } from './flags.js';
import { ReportingCommand } from './reporting-command.js';

export default class Diff extends ReportingCommand {
  static override summary = 'Judge two saved outputs. Needs no project.';
  static override examples = [
    { description: 'Find what was lost, with no contract:', command: 'contract diff old.txt new.txt --infer' },
    { description: 'Protect every key:', command: `contract diff old.json new.json --require '$..*'` },
    {
      description: 'Find the obligations that a prompt lost:',
      command: `contract diff old.md new.md --instructions '$'`,
    },
    {
      description: 'Use a contract:',
      command: 'contract diff golden/list/small.json new.json --contract contracts/list.yaml',
    },
  ];
  static override args = {
    base: Args.string({ required: true, ignoreStdin: true, description: 'The output as it was.' }),
    candidate: Args.string({ required: true, ignoreStdin: true, description: 'The output as it is; - reads stdin.' }),
  };
  static override flags = {
    contract: Flags.string({ helpValue: 'FILE', summary: 'Judge by this contract.' }),
    infer: Flags.boolean({
      summary: 'Judge by the contract that `init` would write for the baseline.',
      exclusive: ['contract'],
    }),
    rule: Flags.string({
      helpValue: 'ID=SEVERITY',
      ...repeatable,
      summary: "Set a rule's severity: fail, review, note or off.",
    }),
    require: selectorsFlag('What must stay.'),
    digest: selectorsFlag('What must not change.'),
    instructions: selectorsFlag('Text whose obligations must be kept.'),
    as: Flags.option({
      options: FORMAT_NAMES,
      summary: "The outputs' format; by default the contract's, or as the file name says.",
    })(),
    'candidate-as': Flags.option({ options: FORMAT_NAMES, summary: "The candidate's format, if it is another." })(),
    workload: Flags.string({ helpValue: 'NAME', summary: "Which of the contract's workloads the outputs are from." }),
    detail: Flags.string({
      helpValue: 'FILE',
      summary: "The output of the candidate's detail command, for a projection.",
    }),
    'fail-on': failOnFlag,
    ...reportFlags,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Diff);
    const { contract, require, digest: digests, instructions, as: format, workload } = flags;
    const detail = flags.detail === undefined ? undefined : { file: flags.detail };
    const rules = Object.fromEntries((flags.rule ?? []).map((pair) => pair.split(/=(.*)/s, 2).concat('')));
    const { diff } = await import('../features/diff.js');
    await this.deliver(flags, (display) =>
      diff(
        { file: args.base },
        { file: args.candidate },
        {
          contract,
          infer: flags.infer,
          rules,
          require,
          digests,
          instructions,
          format,
          candidateFormat: flags['candidate-as'],
          workload,
          detail,
          display,
        },
      ),
    );
  }
}
