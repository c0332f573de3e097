import { expect, test } from 'vitest';
import { commandUncovered } from '../../src/rules/command-uncovered.js';

const PAGE = `Usage: tool task|tasks [options] [command]

Options:
  --store <dir>  Where the tasks are
  --quiet        Say less

Commands:
  list|ls     List them
  show <id>   Show one
`;
const ARGPARSE = `usage: tool task [-h] {list,show} ...

positional arguments:
  {list,show}
    list       List them
`;

function uncovered(lines, { except, text = PAGE, own = 'task --help' } = {}) {
  const callOf = (line) => ({ cli: line.split(' ').slice(0, 1), args: line.split(' ').slice(1) });
  const drafts = commandUncovered({ inventory: { except } }, { text }, callOf(`tool ${own}`), lines.map(callOf));
  return drafts.map(({ path }) => path.replace('$.commands.', ''));
}

test.each([
  ['both are called', ['tool task list', 'tool task show 1'], []],
  ['an alias is the same command', ['tool tasks ls'], ['show']],
  ['flags may stand between the words', ['tool --store db task --quiet list'], ['show']],
  [
    'asking for help is no call',
    ['tool task list --help', 'tool task show -h', 'tool help task list'],
    ['list', 'show'],
  ],
  ['nor is it before a variant’s flag', ['tool task list -h --json', 'tool task show --help=all'], ['list', 'show']],
  ['-h with a value is no help', ['tool task list -h localhost'], ['show']],
  ['an argument is no command', ['tool task show list', 'tool task --quiet show list'], ['list']],
  ['nor is the value of a flag', ['tool task --store list show'], ['list']],
  ['nor is a command of another page', ['tool doc list', 'tool list', 'tool search task list'], ['list', 'show']],
  ['nor of another program', ['other task list'], ['list', 'show']],
])('%s', (_, lines, expected) => {
  expect(uncovered(lines)).toEqual(expected);
});

test('an exception must name a command, by any of its names', () => {
  expect(uncovered([], { except: { ls: 'Old.', show: 'Soon.', gone: 'Removed.' } })).toEqual(['gone']);
});

test("argparse's choices are commands, not aliases", () => {
  expect(uncovered(['tool task list'], { text: ARGPARSE })).toEqual(['show']);
});

test("the values of the page's own flags are no part of its path", () => {
  expect(uncovered(['tool task list'], { own: '--store db --quiet task --help' })).toEqual(['show']);
});
