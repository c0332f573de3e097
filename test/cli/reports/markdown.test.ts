import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { finishReport } from '../../../src/judge/report.js';
import { markdownCode, markdownRow, markdownText } from '../../../src/render/markdown-escape.js';
import { renderMarkdown } from '../../../src/render/report/render.js';
import { catContract, recorded } from '../../support/project.js';
import { hostileText, reportOf } from './support.js';

const RUNS = { seed: 4, numRuns: 200 };

const OWN_TAGS =
  /^<\/?(h[23]|p|strong|em|code|pre|table|thead|tbody|tr|t[hd]|del|ins|ul|li|blockquote|details|summary)( (align|class)="[\w-]+")?>$/;

const textOf = (html) =>
  html
    .replace(/<[^>]*>/g, '')
    .replace(/&(lt|gt|quot|#39|amp);/g, (_, name) => ({ lt: '<', gt: '>', quot: '"', '#39': "'", amp: '&' })[name]);

/** What GitHub searches for mentions, references and emoji. */
const proseOf = (html) => textOf(html.replace(/<code[^>]*>[\s\S]*?<\/code>|<\/?(del|ins)>/g, ' '));

test('the page has the verdict, sizes, failures, both instructions, migrations and folded unchanged cases', () => {
  const keys = { require: ['$.id', '$.owner'], instructions: ['$.say'] };
  const project = recorded(
    keys,
    { id: 1, owner: 'ada', say: 'Run the tests once.' },
    {
      'contracts/calm.yaml': catContract({ cli: ['echo', '{}'] }),
    },
  ).write({
    out: { say: 'Run the tests.' },
    'contracts/migrations/owner.yaml': {
      reason: 'Unused, says @ada.',
      cases: ['tool'],
      allow: [{ rule: 'required-missing', path: '$.owner' }],
    },
  });
  const { exit, stdout } = project.run('check', '--format', 'markdown');
  expect(exit).toBe(1);
  expect(stdout.match(/^#+ .*|<summary>.*(?=<\/summary>)/gm)).toEqual([
    '## ❌ Output contract: fail',
    '### Changed cases',
    '### Failures',
    '### Migrations',
    '### Waived findings',
    '<summary>What changed in each case (1)',
    '<summary>Unchanged cases (1)',
  ]);
  expect(stdout).toMatch(/^\| `tool\/default` \| ❌ fail \| \d+ \| \d+ \| -\d+ \(-[\d.]+%\) \|/m);
  expect(stdout).toContain('<td>Run the tests<del> once</del>.</td><td>Run the tests.</td>');
  expect(stdout).toContain('> Unused, says `@ada`.\n\n- waives **required-missing** at `$.owner` in `tool/default`');
  expect(stdout).toContain('Next: Restore it');
});

test('suspects, errors, warnings and unchecked rules are shown', () => {
  const page = renderMarkdown(reportOf('word'));
  for (const part of [
    'Suspect: `word` (count)',
    '### Could not be checked',
    '### Warnings',
    '- **migration-unused** for `word`: word',
  ])
    expect(page).toContain(part);
});

test('text reads back as it was written, as prose, as code and in a table', () => {
  fc.assert(
    fc.property(hostileText, (text) => {
      const words = text
        .replace(/[\s\p{C}]+|##\[|::/gu, ' ')
        .replace(/ +/g, ' ')
        .trim();
      fc.pre(words !== '');
      expect(marked.parse(markdownText(words))).toMatch(/^<p>([^<]|<\/?code>)*<\/p>\n$/);
      expect(textOf(marked.parse(markdownText(words)))).toBe(`${words}\n`);
      expect(textOf(marked.parse(markdownCode(words)))).toBe(`${words}\n`);
      const table = `| a | b |\n|---|---|\n${markdownRow([markdownCode(words), 'end'])}`;
      expect(marked.parse(table)).toContain('<td>end</td>');
    }),
    RUNS,
  );
});

test('no field of a report can add markup, a mention, a reference, a link or a workflow command', () => {
  const tagsOf = (html) => html.match(/<[^>]*>/g).filter((tag) => !/code|del|ins/.test(tag));
  const expected = tagsOf(marked.parse(renderMarkdown(reportOf('word'))));
  fc.assert(
    fc.property(hostileText, (text) => {
      const page = renderMarkdown(reportOf(text));
      const html = marked.parse(page);
      expect(html.match(/<[^>]*>/g).filter((tag) => !OWN_TAGS.test(tag))).toEqual([]);
      expect(proseOf(html)).not.toMatch(/@\w|#\d|GH-\d|:\/\/|www\.|:\w+:|\$|[0-9a-f]{7}/);
      expect(page).not.toMatch(/##\[|^\s*::|[^\P{C}\n\t]/mu);
      if (/^\S.*\S$/.test(text)) expect(tagsOf(html)).toEqual(expected);
    }),
    RUNS,
  );
});

test('a page keeps within any limit, with failures kept first and a true count of the rest', () => {
  const [sample] = reportOf('é').cases;
  const cases = Array.from({ length: 60 }, (_, index) => ({
    ...sample,
    id: `tool${index}/small`,
    findings: sample.findings.map((finding) => ({ ...finding, path: `$.key${index}`, before: `${index}` })),
  }));
  const report = finishReport({ cases });
  const whole = renderMarkdown(report, { all: true });
  expect(whole).not.toContain('Left out');
  for (let limit = 600; limit < Buffer.byteLength(whole); limit += 1997) {
    const page = renderMarkdown(report, { limit });
    expect(Buffer.byteLength(page)).toBeLessThanOrEqual(limit);
    const left = Number(/Left out.* (\d+) failure/.exec(page)?.[1] ?? 0);
    expect((page.match(/^\*\*required-missing/gm)?.length ?? 0) + left).toBe(60);
    if (left > 0) expect(page).not.toContain('### To review');
    expect(marked.parse(page)).toMatch(/<p><em>Left out for lack of room: .*<\/em><\/p>\n$/);
    expect(page.split('<details>').length).toBe(page.split('</details>').length);
  }
});
