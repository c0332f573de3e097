import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { resolveContract, resolveContracts } from '../../src/project/contracts.js';
import { diskTree } from '../../src/project/tree.js';
import { parseYamlFile } from '../../src/project/yaml-file.js';
import { BIN, CLEAN_ENV, Project, REPO, temporaryFolder } from '../support/project.js';

const read = (page) => readFileSync(join(REPO, page), 'utf8');
const blocksOf = (page) =>
  [...read(page).matchAll(/^```(\w*)\n(.*?)^```$/gms)].map(([, language, text]) => ({ language, text }));

/** The lines of `shown`, in a row except where `…` stands for any number of lines. */
function patternOf(shown) {
  const literal = (line) => line.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return shown
    .split('\n')
    .slice(0, -1)
    .map((line) => (line === '…' ? '(?:.*\\n)*?' : `${literal(line)}\\n`))
    .join('');
}

test.each(['docs/tutorial.md', 'README.md'])('%s runs as written', (page) => {
  const project = new Project().write({ 'todo.js': blocksOf('docs/tutorial.md')[0].text });
  const bin = temporaryFolder();
  symlinkSync(BIN, join(bin, 'contract'));
  const env = { ...CLEAN_ENV, PATH: `${bin}:${CLEAN_ENV.PATH}` };
  for (const { language, text } of blocksOf(page)) {
    const file = text.split('\n')[0].split(' ')[1];
    for (const [, from, to] of language === 'diff' ? text.matchAll(/^-([^-].*)\n\+(.*)$/gm) : []) {
      expect(project.read(file)).toContain(from);
      project.write({ [file]: project.read(file).replace(from, to) });
    }
    for (const [, command, shown] of language === 'console' ? text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm) : []) {
      const { status, stdout, stderr } = spawnSync('sh', ['-c', command], { cwd: project.root, env, encoding: 'utf8' });
      expect(stdout + stderr).toMatch(new RegExp(`^${patternOf(shown)}$`));
      expect(status).toBe(/^FAIL/m.test(shown) ? 1 : 0);
    }
  }
});

test('the demo passes, fails, then asks for review', () => {
  const { status, stdout } = spawnSync(process.execPath, ['scripts/demo.js'], {
    cwd: REPO,
    env: CLEAN_ENV,
    encoding: 'utf8',
  });
  expect(status).toBe(0);
  expect(stdout.match(/^[A-Z]+(?= \d+ cases)/gm)).toEqual(['PASS', 'PASS', 'FAIL', 'REVIEW']);
  expect(stdout.match(/^FAIL [a-z-]+ \S+/gm)).toEqual([
    'FAIL obligation-missing $.instruction',
    'FAIL required-missing $.title',
    'FAIL digest-changed $.signature',
    'FAIL obligation-lost $.instruction',
  ]);
});

test('the files in the reference pages are valid', async () => {
  const [contract, workload] = blocksOf('docs/contracts.md').map(({ text }) => Buffer.from(text));
  const loaded = await resolveContract(
    diskTree(REPO),
    'list',
    parseYamlFile('contract', 'list.yaml', contract),
    undefined,
  );
  expect(loaded.contract.require).toHaveLength(4);
  expect(parseYamlFile('workload', 'crowded.yaml', workload).content.units).toBe(36);
  expect(
    parseYamlFile('migration', 'm.yaml', Buffer.from(blocksOf('docs/migrations.md')[0].text)).content.allow,
  ).toHaveLength(7);
});

test('the files on the page about a whole CLI, and its example, stand for the contracts that it says', async () => {
  const texts = blocksOf('docs/commands.md').map(({ text }) => text);
  const example = readFileSync(join(REPO, 'examples/backlog/contracts/backlog.yaml'));
  const files = [...texts, example].map((text) => parseYamlFile('contract', 't.yaml', Buffer.from(text)));
  const loaded = await Promise.all(files.map((file) => resolveContracts(diskTree(REPO), 't', file, undefined)));
  expect(loaded.map(({ length }) => length)).toEqual([5, 3, 2, 1, 72]);
});

test('every link between pages leads somewhere', () => {
  const pages = [
    'README.md',
    'CONTRIBUTING.md',
    ...readdirSync(join(REPO, 'docs'))
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ];
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap((page) =>
    [
      ...read(page)
        .replace(/^```.*?^```$/gms, '')
        .matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g),
    ].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(join(REPO, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
