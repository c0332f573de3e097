import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { openProject } from '../../src/project/project.js';
import { BIN, CLEAN_ENV, failures, recorded } from '../support/project.js';
import { copyOf } from './faults/support.js';

const KILLER = fileURLToPath(new URL('faults/kill-before-write.cjs', import.meta.url));

/** Runs `accept` on a pseudo-terminal, and types each answer once its question is on the screen. */
function inTerminal(project, dialogue) {
  const command = [process.execPath, BIN, 'accept'];
  const words =
    process.platform === 'darwin'
      ? ['-q', '/dev/null', ...command]
      : ['-qec', `exec '${command.join("' '")}'`, '/dev/null'];
  const child = spawn('script', words, { cwd: project.root, env: { ...CLEAN_ENV, TERM: 'xterm' } });
  let [screen, seen] = ['', 0];
  child.stdout.on('data', (chunk) => {
    screen += chunk;
    const [question, answer] = dialogue[0] ?? [];
    if (!question?.test(screen.slice(seen))) return;
    seen = screen.length;
    dialogue.shift();
    child.stdin.write(answer);
  });
  return new Promise((resolve) =>
    child.on('close', (exit) => resolve({ exit, screen: stripVTControlCharacters(screen) })),
  );
}

const ACCEPT = /uit asking: /;
const LINE = /> /;

function changed() {
  const keys = { require: ['$.a', '$.b'], budget: { max: { bytes: 60 }, growth: 'off' } };
  const note = 'A note that is printed twice.';
  return recorded(keys, { a: 1, b: 2 })
    .commit()
    .write({ out: { note, copy: note } });
}

const touched = (project) =>
  project.git('status', '--porcelain', '--', 'contracts/tool.yaml', 'contracts/migrations', 'golden');

test('on a terminal it asks about each cause, and shows what is redundant before it asks for a justification', async () => {
  const project = changed();
  const { exit, screen } = await inTerminal(project, [
    [ACCEPT, 'what?\r'],
    [ACCEPT, 'y\r'],
    [LINE, 'Nobody reads them.\r'],
    [ACCEPT, 'yes\r'],
    [LINE, 'Notes help.\r'],
    [LINE, 'TODO\r'],
    [LINE, 'The planner.\r'],
    [LINE, 'https://example.com/trial\r'],
    [LINE, 'One copy is for old clients.\r'],
    [ACCEPT, 'y\r'],
    [LINE, 'Nobody reads them.\r'],
  ]);
  expect(exit, screen).toBe(0);
  expect(screen).toMatch(/Cause 2 of 3.*Redundant: .*\$\.copy.*Who reads.*needs a real answer/s);
  expect(parse(project.read('contracts/migrations/nobody-reads-them.yaml')).allow).toHaveLength(2);
  expect(parse(project.read('contracts/migrations/notes-help.yaml')).justification.consumer).toBe('The planner.');
  expect(project.run('check', '--base', 'main').exit).toBe(0);
});

test('a cause that is turned down still fails, and Ctrl-C or Ctrl-D writes nothing', async () => {
  const project = changed();
  const first = [
    [ACCEPT, 'y\r'],
    [LINE, 'Nobody reads it.\r'],
  ];
  expect((await inTerminal(project, [...first, [ACCEPT, '\x03']])).exit).toBe(130);
  expect((await inTerminal(project, [...first, [ACCEPT, '\x04']])).screen).toContain('Nothing was written.');
  expect(touched(project)).toBe('');

  const { exit } = await inTerminal(project, [...first, [ACCEPT, 'n\r'], [ACCEPT, 'q\r']]);
  expect([exit, touched(project)]).toEqual([1, '?? contracts/migrations/']);
  expect(failures(project.report('check'))).toEqual(['required-missing $.b', 'budget-exceeded $']);
});

test('after SIGKILL at any write, the next command finds the project wholly old or wholly new', async () => {
  const project = recorded({ require: ['$.a'] }, { a: 1 })
    .commit()
    .write({ out: {} });
  const stateOf = ({ root }) => {
    const { tree } = openProject(root);
    const files = [
      'contracts/tool.yaml',
      'contracts/migrations/unread.yaml',
      'golden/tool/default.json',
      'golden/.applied/unread',
    ];
    return files.map((file) =>
      tree.read(file)?.toString() === (project.has(file) ? project.read(file) : undefined) ? 'old' : 'new',
    );
  };
  const killedAt = async (moment) => {
    const copy = copyOf(project);
    const env = { KILL_AT: moment, KILL_IN: 'golden\\.(next|previous)$|/golden$|/contracts/.*yaml$|journal\\.next' };
    const { signal } = await copy.start(['accept', '--reason', 'Unread.'], { nodeFlags: ['-r', KILLER], env });
    return signal ? [...new Set(stateOf(copy))].join('+') : 'done';
  };
  // The first moments only clear away what an earlier run might have left.
  const outcomes = await Promise.all([4, 5, 6, 7, 8, 9, 10].map(killedAt));
  expect(outcomes.join(' ')).toMatch(/^(old ){3,}(new ?){2,}$/);
});
