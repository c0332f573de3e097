import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN, CLEAN_ENV, REPO, temporaryFolder } from '../../support/project.js';

const RECIPES = join(REPO, 'examples/recipes');
const sections = ['recipes', 'mcp'].flatMap((page) =>
  readFileSync(join(REPO, `docs/${page}.md`), 'utf8').split(/^## /m),
);

/** Each command of a recipe, with the lines that the page shows under it. */
function stepsOf(name) {
  const section = sections.find((text) => text.includes(`examples/recipes/${name}`));
  const session = Array.from(section.matchAll(/^```console\n(.*?)^```/gms), ([, block]) => block).join('');
  return session
    .split(/^\$ /m)
    .slice(1)
    .map((step) => step.trim().split('\n'));
}

test.each(readdirSync(RECIPES))('the %s recipe does what its page shows', (name) => {
  const [cwd, bin] = [temporaryFolder(), temporaryFolder()];
  cpSync(join(RECIPES, name), cwd, { recursive: true });
  symlinkSync(BIN, join(bin, 'contract'));
  const env = { ...CLEAN_ENV, PATH: `${bin}:${CLEAN_ENV.PATH}`, npm_config_cache: bin, npm_config_offline: 'true' };
  const steps = stepsOf(name);
  expect(steps.at(-1)[1]).toMatch(/^FAIL/);
  for (const [command, ...shown] of steps) {
    const { status, stdout, stderr } = spawnSync('sh', ['-c', command], { cwd, env, encoding: 'utf8' });
    expect(status, command + stdout + stderr).toBe(shown[0]?.startsWith('FAIL') ? 1 : 0);
    for (const line of shown) expect(stdout).toContain(line.trim());
  }
});
