import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Project } from '../../support/project.js';
import { changeWithMarkup, MARKUP, todos } from './fixtures.js';

const executablePath = process.env.PATH.split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find(existsSync);

test('a finding is marked on its line of both outputs, however long they are and wherever its item went', () => {
  const before = todos(400);
  const after = [{ id: 'new' }, ...before.with(300, { id: 'T-300', title: 7 })];
  const project = new Project().write({ base: JSON.stringify(before), candidate: after });
  project.run('diff', 'base', 'candidate', '--report', 'json=r.json', '--require', '$[*].title');
  const { rows } = JSON.parse(project.read('r.json')).cases[0].display;
  const marked = (side) =>
    rows.flatMap((row) => row[side]?.marks?.map(({ rule }) => `${rule} ${row[side].text.trim()}`) ?? []);
  expect(marked('base')).toContain('required-retyped "title": "Repair the part numbered 300"');
  expect(marked('candidate')).toEqual(expect.arrayContaining(['required-retyped "title": 7', 'required-missing {']));
  expect(rows.length).toBeLessThan(30);
  expect(rows.reduce((lines, { skipped = 1 }) => lines + skipped, 0)).toBe(4 * 400 + 2 + 3);
});

test('a lost obligation and a removed line are marked in a text', () => {
  const project = new Project().write({
    'base.md': '# Notes\r\n\r\nOld news.\r\n\r\n# Rules\r\n\r\nRun the tests.\r\n\r\nSpend once for each task.\r\n',
    'candidate.md': '# Notes\n\n# Rules\n\nRun the tests.\n\nSpend for each task.\n',
    'c.yaml': { instructions: [{ section: 'Rules' }] },
  });
  const { stdout } = project.run('diff', 'base.md', 'candidate.md', '--format', 'html', '--contract', 'c.yaml');
  expect(stdout).toMatch(/data-line="3"[^>]*>Old news\.<span[^>]*>text-removed/);
  expect(stdout).toMatch(/data-line="9"[^>]*>Spend <mark>once<\/mark> for each task\.<span[^>]*>obligation-lost/);
});

test('a saved JSON report gives the same page, and one from stdout gives its changeset', () => {
  const project = changeWithMarkup();
  const { stdout } = project.run('check', '--json', '--report', 'json=full.json', '--report', 'html=r.html');
  expect(project.run('report', 'full.json', '--format', 'html').stdout).toBe(project.read('r.html'));
  const page = project.write({ 'small.json': stdout }).run('report', 'small.json', '--format', 'html').stdout;
  expect(page).toContain('<td><code>$.todos[T-0].title</code></td>');
  expect(page).not.toContain('class="sides"');
});

describe.skipIf(!executablePath)('in Chromium', () => {
  let browser = null;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  });
  afterAll(() => browser.close());

  async function open(project) {
    const page = await browser.newPage();
    const events = [];
    page.on('request', (request) => events.push(request.url()));
    page.on('console', (message) => events.push(message.text()));
    const address = pathToFileURL(project.path('r.html')).href;
    await page.goto(address);
    expect(events).toEqual([address]);
    return page;
  }

  test('the page shows everything as text, asks for nothing, and is readable in light and dark', async () => {
    const project = changeWithMarkup();
    project.run('check', '--report', 'html=r.html');
    const page = await open(project);
    const texts = (selector) => page.locator(selector).allTextContents();
    expect(await page.locator('img, script').count()).toBe(0);
    expect(await texts('#fail summary b')).toEqual(['tool/small', 'tool/large']);
    expect(await texts('#budget-review dd')).toContain(`It shows ${MARKUP} to its user.`);
    expect(await texts('td.added')).toContain(`  "${MARKUP}": "${MARKUP}"content-added`);
    expect(await texts('td.removed .badge')).toEqual(['required-missing']);
    expect(await page.locator('#units .candidate circle').count()).toBe(2);

    const large = page.locator('[id="case-tool/large"]');
    expect(await large.locator('.treemap').isVisible()).toBe(false);
    await large.locator('summary').click();
    const area = async (locator) => locator.boundingBox().then(({ width, height }) => width * height);
    const [whole, list] = [large.locator('.treemap'), large.locator('.tile[title^="$.todos:"]')];
    const [total, tokens] = [await large.locator('summary').textContent(), await list.getAttribute('title')];
    expect((await area(list)) / (await area(whole))).toBeCloseTo(
      /: (\d+)/.exec(tokens)[1] / /→ (\d+)/.exec(total)[1],
      1,
    );

    const backgrounds = [];
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      const { least, background } = await page.evaluate(contrasts);
      expect(least).toBeGreaterThanOrEqual(4.5);
      backgrounds.push(background);
    }
    expect([backgrounds[0] > 0.9, backgrounds[1] < 0.1]).toEqual([true, true]);
  });

  test('500 changed cases are all there, folded, and share the rows of the page', async () => {
    const project = new Project().write({ 'a.json': todos(40), 'b.json': todos(40, () => ({ queue: 'default' })) });
    project.run('diff', 'a.json', 'b.json', '--report', 'json=r.json');
    const report = JSON.parse(project.read('r.json'));
    const cases = Array.from({ length: 500 }, (_, index) => ({ ...report.cases[0], id: `tool-${index}/default` }));
    project
      .write({ 'r.json': JSON.stringify({ ...report, cases }) })
      .run('report', 'r.json', '--report', 'html=r.html');
    const page = await open(project);
    const count = (selector) => page.evaluate((all) => document.querySelectorAll(all).length, selector);
    expect([await count('.case'), await count('.case[open]')]).toEqual([500, 3]);
    expect(await count('*')).toBeLessThan(80_000);
  });
});

/** Runs in the page: the least WCAG contrast of any text, and the luminance of the page. */
function contrasts() {
  const luminance = (colour) => {
    const [red, green, blue] = colour.match(/[\d.]+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const behind = (element) => {
    const { backgroundColor } = getComputedStyle(element);
    return backgroundColor === 'rgba(0, 0, 0, 0)' ? behind(element.parentElement) : luminance(backgroundColor);
  };
  const ratios = [...document.querySelectorAll('body *')].map((element) => {
    const pair = [luminance(getComputedStyle(element).color) + 0.05, behind(element) + 0.05];
    return Math.max(...pair) / Math.min(...pair);
  });
  return { least: Math.min(...ratios), background: behind(document.body) };
}
