import { Args, Command, Errors, Flags } from '@oclif/core';
import type { InitResult } from '../features/init/init.js';
import { FORMAT_NAMES } from '../formats/document.js';
import { InvalidInput } from '../model/problem.js';
import { plain } from '../render/visible.js';
import { repeatable, rootFlag } from './flags.js';

const assignmentFlag = Flags.custom<Record<string, string>>({
  async parse(input) {
    const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(input) ?? [];
    if (!name)
      throw new Errors.CLIError(`${input} is not NAME=VALUE; to take a value from your environment, use --pass-env`);
    return { [name]: value };
  },
});

const variableFlag = Flags.custom({
  async parse(input) {
    if (!/^[^=\s]+$/.test(input))
      throw new Errors.CLIError('It takes the name of a variable; to set a value, use --env');
    return input;
  },
});

export default class Init extends Command {
  static override summary = 'Run a command, write the contract that its output suggests, and record it.';
  static override description =
    'The command runs several times, each in a fresh folder and a clean environment. No file is overwritten.';
  static override usage = 'init [NAME] [FLAGS] -- COMMAND...';
  static override examples = [
    { description: 'Protect a command:', command: 'contract init -- node bin/cli.js status --json' },
    {
      description: 'Name the contract, and run it on two fixtures:',
      command: 'contract init list --workload test/small --workload test/large -- node bin/cli.js list --json',
    },
    {
      description: "Protect an MCP server and one tool's answer, and gate pull requests:",
      command: `contract init notes --mcp --call 'read_note={"id":1}' --action -- node server.js`,
    },
    {
      description: 'Add an error path to contracts/tasks.yaml:',
      command: 'contract init tasks.missing --exit 1 -- node bin/cli.js show T-99',
    },
  ];
  static override args = {
    name: Args.string({
      ignoreStdin: true,
      description: "The contract's name; by default made from the command. FILE.COMMAND adds to a file of commands.",
    }),
  };
  static override flags = {
    workload: Flags.string({
      ...repeatable,
      helpValue: 'DIR',
      summary: 'A fixture to run in. It is copied to workloads/ unless it is there.',
    }),
    stdin: Flags.string({ helpValue: 'FILE', summary: 'A file to read as stdin. It is kept in the workload.' }),
    env: assignmentFlag({ ...repeatable, helpValue: 'NAME=VALUE', summary: 'A variable to set.' }),
    'pass-env': variableFlag({
      ...repeatable,
      helpValue: 'NAME',
      summary: 'A variable to take from your environment.',
    }),
    exit: Flags.integer({
      min: 0,
      max: 255,
      helpValue: 'N',
      summary: 'The exit code of a command that is meant to fail.',
    }),
    as: Flags.option({ options: FORMAT_NAMES, summary: "The output's format; by default the strictest that fits." })(),
    mcp: Flags.boolean({
      exclusive: ['stdin', 'exit', 'as'],
      summary: 'The command is an MCP server on stdio. Guard what it says of itself, and its lists.',
    }),
    discover: Flags.boolean({
      exclusive: ['stdin', 'exit', 'as', 'mcp'],
      summary: "Guard all of the program's help pages, and list its commands. Nothing runs without --help.",
    }),
    call: Flags.string({
      ...repeatable,
      dependsOn: ['mcp'],
      helpValue: 'TOOL=JSON',
      summary: 'Call this tool with these arguments, and guard its answer. No other tool is called.',
    }),
    action: Flags.boolean({ summary: 'Also write .github/workflows/contract.yml.' }),
    root: rootFlag,
  };

  async run(): Promise<void> {
    const dashes = this.argv.indexOf('--');
    const command = dashes < 0 ? [] : this.argv.slice(dashes + 1);
    if (!command[0])
      throw new InvalidInput('Name the command after `--`, as in `contract init -- node cli.js list --json`.');
    const { args, flags } = await this.parse(Init, this.argv.slice(0, dashes));
    const { stdin, exit, action, root } = flags;
    const { init } = await import('../features/init/init.js');
    const result = await init({
      cwd: process.cwd(),
      command,
      name: args.name,
      workloads: flags.workload,
      env: flags.env && Object.assign({}, ...flags.env),
      passEnv: flags['pass-env'],
      format: flags.as,
      mcp: flags.mcp ? { calls: flags.call ?? [] } : undefined,
      discover: flags.discover,
      stdin,
      exit,
      action,
      root,
    });
    process.stdout.write(plain(outcomeText(result)));
  }
}

function outcomeText({ name, text, isAddition, created: [file, ...others], warnings }: InitResult): string {
  return [
    `${isAddition ? 'Added to' : 'Wrote'} ${file}:\n`,
    text.replace(/^(?=.)/gm, '  '),
    `Also wrote ${others.join(', ')}.`,
    ...warnings.map((warning) => `NOTE ${warning}`),
    `Read the contract and commit these files. \`contract check\` now gates the output; \`contract audit ${name}\` shows what would get past.\n`,
  ].join('\n');
}
