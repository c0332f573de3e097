import { stripVTControlCharacters } from 'node:util';
import { InvalidInput } from '../model/problem.js';
import { collapseWhitespace } from '../model/wording.js';

/** Turns oclif's complaint about a command line into bad input; any other error stays as it is. */
export function usageError(error: unknown, command?: string): unknown {
  if (!(error instanceof Error) || !('oclif' in error)) return error;
  const cause = collapseWhitespace(
    stripVTControlCharacters(error.message).replace(/See more help with --help|^Note: .*(\n.+)?/gm, ''),
  ).replace(/\.$/, '');
  return new InvalidInput(`${cause}. See \`contract ${command ? `${command} ` : ''}--help\`.`);
}

/** Whether a command line asks for JSON, which it then gets even if it cannot be run. */
export function asksForJson(argv: readonly string[]): boolean {
  return /(^| )(--json|--format[= ]json)( |$)/.test(argv.join(' '));
}
