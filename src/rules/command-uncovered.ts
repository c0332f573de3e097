import type { View } from '../compare/view.js';
import { readHelpPage } from '../formats/help-page.js';
import type { Contract } from '../model/contract.js';
import type { Draft } from '../model/draft.js';
import { pathOf } from '../model/location.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'command-uncovered'> = {
  id: 'command-uncovered',
  severity: 'fail',
  waivedBy: 'never',
  isMendedByEditing: true,
};

/** The words of a contract's `cli` and `args`, with the workload's variables expanded. */
export type CommandLine = Pick<Contract, 'cli' | 'args'>;

/** `calls` are those of the other contracts. */
export function commandUncovered(
  { inventory }: Contract,
  page: Pick<View, 'text'>,
  own: CommandLine,
  calls: CommandLine[],
): Draft[] {
  const except = Object.keys(inventory?.except ?? {});
  const commands = commandsOn(page.text, own, calls);
  const uncovered = commands
    .filter(({ names, isCalled }) => !isCalled && !names.some((name) => except.includes(name)))
    .map(({ names: [name = ''] }) => ({
      path: pathOf(['commands', name]),
      found: name,
      message: `No contract calls the command ${name}.`,
      next: `Write one with \`contract init\`, or give the reason why it needs none with \`contract accept\`, which adds it to \`inventory.except\`.`,
    }));
  const stale = except
    .filter((name) => !commands.some(({ names }) => names.includes(name)))
    .map((name) => ({
      path: pathOf(['commands', name]),
      found: name,
      message: `The exception for ${name} names no command on the page.`,
      next: `Restore the command, or let \`contract accept\` take it out of \`inventory.except\`.`,
    }));
  return [...uncovered, ...stale].map((found) => ({ ...found, rule: 'command-uncovered', promise: 'inventory' }));
}

/** Many programs answer for a command that they no longer have with the page above it, whose commands are not its own. */
export function pageReplaced(before: string, after: string, own: CommandLine): Draft | undefined {
  const [was = [], is = []] = [before, after].map((text) => readHelpPage(text).usage?.text.split(/[ |]/));
  const path = pathTo(own, was);
  const command = path.at(-1) ?? '';
  if (path.length <= own.cli.length || !was.includes(command) || is.includes(command) || was[0] !== is[0])
    return undefined;
  return {
    rule: 'command-uncovered',
    path: '$.usage',
    message: `This is no longer the help page of ${command}.`,
    next: 'Restore the command, or remove this contract.',
    promise: 'inventory',
  };
}

/** The commands on the help page that `own` prints, each with its aliases. */
export function commandsOn(
  text: string,
  own: CommandLine,
  calls: CommandLine[],
): { names: string[]; isCalled: boolean }[] {
  const page = readHelpPage(text);
  // argparse lists all of its commands in one pair of braces.
  const entries = page.commands.flatMap(({ names, start, end }) =>
    text.slice(start, end).trimStart().startsWith('{') ? names.map((name) => [name]) : [names],
  );
  const spellings = entries.filter(
    (names, index) =>
      names.length > 0 &&
      !entries.some((other, at) => includesAll(other, names) && (other.length > names.length || at < index)),
  );
  const valued = page.flags
    .filter((flag) => /^(<|[A-Z][A-Z_]+\b)/.test(flag.text.trim()))
    .flatMap(({ names }) => names);
  const usage = (page.usage?.text ?? '').split(' ').map((word) => word.split('|'));
  const path = pathTo(own, usage.flat()).map((word) => usage.find((aliases) => aliases.includes(word)) ?? [word]);

  const called = calls.flatMap((call) => {
    const words = [...call.cli, ...call.args];
    if (asksForHelp(words)) return [];
    const readings = spellings.flatMap((names) =>
      names.map((name) => {
        const wanted = [...path, ...name.split(' ').map((word) => [word])];
        return { names, length: wanted.length, skipped: skippedFor(wanted, call, valued) };
      }),
    );
    // In `--all list show`, the last word is an argument.
    const [first] = readings
      .filter(({ skipped }) => skipped >= 0)
      .sort((a, b) => a.skipped - b.skipped || b.length - a.length);
    return first ? [first.names] : [];
  });
  return spellings.map((names) => ({ names, isCalled: called.includes(names) }));
}

/** With a value after it, `-h` is more likely a host. */
const asksForHelp = (words: string[]): boolean =>
  words.some((word, at) => /^(--?help(=|$)|-\?$)/.test(word) || (word === '-h' && (words[at + 1] ?? '-')[0] === '-'));

const includesAll = (all: string[], some: string[]): boolean => some.every((name) => all.includes(name));

const isOpenFlag = (word = ''): boolean => word.startsWith('-') && !word.includes('=');

/** The program and the subcommands whose page this is. A word after a flag is its value, unless the usage has it. */
function pathTo({ cli, args }: CommandLine, usage: string[]): string[] {
  return [...cli, ...args].filter(
    (word, index, words) =>
      !word.startsWith('-') &&
      word !== 'help' &&
      (index < cli.length || !isOpenFlag(words[index - 1]) || usage.includes(word)),
  );
}

/** How many flags and values of flags stand between the wanted words of a call; -1 if anything else does. */
function skippedFor(wanted: string[][], { cli, args }: CommandLine, flagsWithValue: string[]): number {
  const words = [...cli, ...args];
  let found = 0;
  for (const [index, word] of words.entries()) {
    const before = words[index - 1] ?? '';
    const isValue = index > cli.length && flagsWithValue.includes(before);
    if (!isValue && wanted[found]?.includes(word)) found++;
    else if (!word.startsWith('-') && !isOpenFlag(before)) break;
    if (found === wanted.length) return index + 1 - found;
  }
  return -1;
}
