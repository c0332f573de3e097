import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { update } from '../../src/features/update.js';
import { DEFAULT_SEVERITY, FIXED_RULES, RULE_IDS } from '../../src/model/rule.js';
import { catContract, findingsOf, Project, REPO } from '../support/project.js';

const page = readFileSync(join(REPO, 'docs/rules.md'), 'utf8');
const ruleSources = readdirSync(join(REPO, 'src/rules'))
  .map((file) => readFileSync(join(REPO, 'src/rules', file), 'utf8'))
  .join('\n');
const printed = (output) => (typeof output === 'string' ? output : JSON.stringify(output));

test.each(RULE_IDS)('%s has a rule, and a section whose example gives it', async (rule) => {
  expect(ruleSources).toContain(`rule: '${rule}'`);
  const [, lead, example] = new RegExp(`### \`${rule}\`\\n\\n([^.]*)\\..*?\`\`\`yaml\\n(.*?)\`\`\``, 's').exec(page);
  expect(lead.toLowerCase()).toMatch(
    new RegExp(`^${DEFAULT_SEVERITY[rule]}${FIXED_RULES.includes(rule) ? ', fixed' : '$'}`),
  );

  const { contract, base = '', candidate = base, edited, before, after, check = [] } = parse(example);
  const project = new Project().write({ 'contracts/tool.yaml': catContract(contract), out: printed(base), ...before });
  expect(await update({ cwd: project.root })).toMatchObject({ verdict: 'pass' });
  if (check.includes('--base')) project.commit().branch();
  project.write({ 'contracts/tool.yaml': catContract({ ...contract, ...edited }), out: printed(candidate), ...after });
  expect(findingsOf(project.report('check', ...check))).toContainEqual(
    expect.objectContaining({ rule, severity: DEFAULT_SEVERITY[rule] }),
  );
});
