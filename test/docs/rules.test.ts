import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { check } from '../../src/features/check.js';
import { update } from '../../src/features/update.js';
import { RULES } from '../../src/rules/shared/registry.js';
import { catContract, findingsOf, Project, REPO } from '../support/project.js';

const page = readFileSync(join(REPO, 'docs/rules.md'), 'utf8');
const printed = (output) => (typeof output === 'string' ? output : JSON.stringify(output));

test('each file beside the index holds the rule that it is named after', async () => {
  const files = readdirSync(join(REPO, 'src/rules')).filter((name) => name.endsWith('.ts') && name !== 'index.ts');
  expect(files.sort()).toEqual(RULES.map(({ id }) => `${id}.ts`).sort());
  for (const file of files) expect(`${(await import(join(REPO, 'src/rules', file))).rule.id}.ts`).toBe(file);
});

test.each(RULES)('$id has a section whose example gives it', async ({ id: rule, severity, isFixed }) => {
  const [, lead, example] = new RegExp(`### \`${rule}\`\\n\\n([^.]*)\\..*?\`\`\`yaml\\n(.*?)\`\`\``, 's').exec(page);
  expect(lead.toLowerCase()).toMatch(new RegExp(`^${severity}${isFixed ? ', fixed' : '$'}`));

  const { contract, base = '', candidate = base, edited, before, after, check: flags = [] } = parse(example);
  const project = new Project().write({ 'contracts/tool.yaml': catContract(contract), out: printed(base), ...before });
  expect(await update({ cwd: project.root })).toMatchObject({ verdict: 'pass' });
  if (flags.includes('--base')) project.commit().branch();
  project.write({ 'contracts/tool.yaml': catContract({ ...contract, ...edited }), out: printed(candidate), ...after });
  const report = flags.length > 0 ? project.report('check', ...flags) : await check({ cwd: project.root });
  expect(findingsOf(report)).toContainEqual(expect.objectContaining({ rule, severity }));
});
