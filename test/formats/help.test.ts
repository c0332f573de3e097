import { expect, test } from 'vitest';
import { parseDocument } from '../../src/formats/document.js';

const read = (text) => parseDocument(text, { format: 'help' }).json.plain;

/** One program, as each argument parser lays it out. */
const PAGES = {
  argparse: `usage: jar [-l N] [--quiet] {add,list} ...

positional arguments:
  {add,list}
    add          Add a jar.
    list         Show them.

options:
  -l N, --level N
                 How hard to try.
  --quiet        Say less.
`,
  'commander, click and clap': `Usage: jar [options] [command]

Options:
  -l, --level <n>  How hard to
                   try.
      --quiet      Say less.

Commands:
  add <name>  Add a jar.
  list        Show them.
`,
  yargs: `jar <command>

Commands:
  jar add <name>  Add a jar.
  jar list        Show them.

Options:
  -l, --level  How hard to try.  [number]
      --quiet  Say less.         [boolean]
`,
  oclif: `USAGE
  $ jar [COMMAND]

FLAGS
  -l, --level=<value>
      How hard to try.

  --quiet
      Say less.

COMMANDS
  add   Add a jar.
  list  Show them.
`,
  cobra: `Usage:
  jar [command]

Available Commands:
  add         Add a jar.
  list        Show them.

Flags:
  -l, --level int   How hard to try.
      --quiet       Say less.
`,
  CLI11: `jar [OPTIONS] [SUBCOMMAND]

OPTIONS:
  -l,     --level INT   How hard to try.
          --quiet       Say less.

SUBCOMMANDS:
  add                   Add a jar.
  list                  Show them.
`,
  typer: ` Usage: jar [OPTIONS] COMMAND

╭─ Options ─────────────────────────────╮
│ --level  -l  INTEGER  How hard to try. │
│ --quiet               Say less.        │
╰────────────────────────────────────────╯
╭─ Commands ─────────────────────────────╮
│ add   Add a jar.                       │
│ list  Show them.                       │
╰────────────────────────────────────────╯
`,
};

test.each(Object.entries(PAGES))('a page of %s', (_, page) => {
  const { usage, commands, flags } = read(page);
  expect(usage).toMatch(/^(\$ )?jar /);
  expect(commands).toEqual({ add: expect.stringMatching(/Add a jar\.$/), list: 'Show them.' });
  const level = expect.stringContaining('How hard to try.');
  expect(flags).toEqual({ '-l': level, '--level': level, '--quiet': expect.stringMatching(/^Say less\./) });
});

test.each(Object.entries(PAGES))('no word of a page of %s can change unseen', (_, page) => {
  const unseen = [...page.matchAll(/\w+/g)].filter(({ index }) => {
    const changed = parseDocument(`${page.slice(0, index)}z${page.slice(index + 1)}`, { format: 'help' });
    return JSON.stringify(changed.json?.plain) === JSON.stringify(read(page));
  });
  expect(unseen.map(([word]) => word)).toEqual([]);
});

test.each([
  ['  -C, --check=quiet, --check=silent  Hush.', { '-C': 'quiet silent Hush.', '--check': 'quiet silent Hush.' }],
  ['  --[no-]color  Paint.', { '--color': 'Paint.', '--no-color': 'Paint.' }],
  ['--help-env: List them.', { '--help-env': 'List them.' }],
  ['  --all  Implies\n         --long here.', { '--all': 'Implies --long here.' }],
])('the flags of %j', (lines, flags) => {
  expect(read(`Usage: jar\n\n${lines}\n`).flags).toEqual(flags);
});

test('commands may be grouped by topic under framed titles', () => {
  const { commands } = read(`╭────────╮
│  Jars  │
╰────────╯
    add     --name=<n>   Add a jar.
╭─ Arguments ─────╮
│ shelf   Where.  │
╰─────────────────╯
╭─ Upkeep ────────╮
│ wash    Clean.  │
╰─────────────────╯
`);
  expect(commands).toEqual({ add: '--name=<n> Add a jar.', wash: 'Clean.' });
});
