import { expect, test } from 'vitest';
import { finishReport } from '../../src/judge/report.js';
import { renderMarkdown, renderText } from '../../src/render/report/render.js';

const sizes = { bytes: 9, chars: 9, lines: 1, tokens: 3, compactChars: 9 };

function failing(id, rule, count) {
  const findings = Array.from({ length: count }, (_, index) => ({
    rule,
    severity: 'fail',
    path: `$.key${index}`,
    message: 'It is not as it was.',
    next: 'Put it back.',
    before: `${id} ${index}`,
    after: 'null',
    migration: null,
  }));
  return { id, verdict: 'fail', change: 'content', base: sizes, candidate: sizes, receipt: {}, findings };
}

test.each([3, 150])('one noisy case hides none of %i others, and no rule', (count) => {
  const others = Array.from({ length: count }, (_, index) => failing(`tool${index}/small`, 'required-emptied', 1));
  const cases = [failing('noisy/small', 'required-retyped', 166), ...others, failing('last/small', 'form-changed', 1)];
  const report = finishReport({ cases, baseline: { kind: 'golden', name: 'golden/' } });
  const text = renderText(report);
  const open = renderMarkdown(report).replace(/<details>.*<\/details>/s, '');
  expect(text.split('\n').length).toBeLessThanOrEqual(81);
  expect(open.split('\n').length).toBeLessThanOrEqual(61);
  for (const page of [text, open]) {
    for (const name of [...cases.map(({ id }) => id), 'required-emptied', 'form-changed', 'contract accept'])
      expect(page).toContain(name);
    expect(page.split('Put it back.').length).toBeLessThanOrEqual(2);
  }
});
