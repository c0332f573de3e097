import { existsSync } from 'node:fs';
import { PLAIN_TEXT } from '../../formats/document.js';
import type { Contract } from '../../model/contract.js';
import type { Capture } from '../../model/snapshot.js';
import { listed } from '../../model/wording.js';
import { pathWithin } from '../../project/tree.js';
import { isBareFolder, type Places } from './call.js';
import type { Fixture } from './fixtures.js';
import { SANDBOX_ADVICE } from './sample.js';

/** A shorter value may be in the output by chance. */
const SHORTEST_SECRET = 8;

export function fixtureWarnings({ cli }: Pick<Contract, 'cli'>, fixtures: Fixture[], root: string): string[] {
  const warnings = fixtures
    .filter(({ ignored }) => ignored.length > 0)
    .map(({ name, ignored }) => `Git ignores ${listed(ignored)}, so it was not copied to workloads/${name}.`);
  const whole = fixtures.find(({ source }) => pathWithin(source, root));
  if (!whole || cli.some((word) => word.includes('{repo}'))) return warnings;
  return [
    ...warnings,
    `workloads/${whole.name} is a copy of the project. If \`${cli.join(' ')}\` starts the code in that copy, ` +
      'no change of yours will be seen: delete the code there, and start the program by a {repo} path.',
  ];
}

export function callWarnings({ cli, args }: Contract, places: Places): string[] {
  const local = [...cli, ...args].filter((word) => /^\/(?!dev\/)./.test(word) && existsSync(word));
  return [
    ...args
      .filter((word) => isBareFolder(word, places))
      .map((word) => `${word} was passed as a word. If it means the folder, run init with ./${word} instead.`),
    ...(local.length > 0 ? [`Other machines will need the same path outside the repository: ${listed(local)}.`] : []),
  ];
}

export function outputWarnings({ format, passEnv }: Contract, captures: Capture[]): string[] {
  const printed = passEnv.filter((name) => {
    const value = process.env[name] ?? '';
    return value.length >= SHORTEST_SECRET && captures.some(({ stdout }) => stdout.includes(value));
  });
  const warnings = printed.map(
    (name) =>
      `The value of ${name} is in the recorded output. If it is a secret, add a pattern for it under \`redact\` ` +
      'and run `contract update --reset` before you commit.',
  );
  if (format === PLAIN_TEXT.format && captures.some(({ stdout }) => /^\[?\{\s*"/m.test(stdout)))
    warnings.push('The output holds JSON but is not JSON as a whole, so it is checked as text. `--as json` says why.');
  if (captures.every(({ stdout, stderr = '' }) => (stdout + stderr).trim() === ''))
    warnings.push(`The command printed nothing, so the contract says that it must stay silent. ${SANDBOX_ADVICE}`);
  return warnings;
}
