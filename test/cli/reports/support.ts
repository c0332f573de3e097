import fc from 'fast-check';
import { finishReport } from '../../../src/judge/report.js';

const PIECES = [
  ...'`*_~|\\[]()<>&#!$@:-+=.\'" \n\r\t\0\x1b\u202e',
  ...[
    '```',
    '\n\n',
    '    ',
    '1. ',
    '# ',
    'word',
    '@octocat',
    '@org/team',
    '#12',
    'GH-12',
    'o/r#1',
    'deadbee1',
    ':tada:',
  ],
  ...['https://example.com', 'www.example.com', 'a@example.com', '[a](b)', '![a](b)', '[^1]', '&#64;x', '&lt;'],
  ...['<img src=x>', '</details>', '</table>', '</code>', '<!--', ']]>', '##[error]', '::error::', '> [!NOTE]'],
];

export const hostileText = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((pieces) => pieces.join(''));

/** A report with `text` in every field that a target or an author can fill. */
export function reportOf(text) {
  const sizes = { bytes: 9, chars: 9, lines: 1, tokens: 3, compactChars: 9 };
  const shared = {
    path: `$.${text}`,
    message: text,
    next: text,
    before: text,
    after: text,
    file: text,
    migration: null,
  };
  const findings = [
    { ...shared, rule: 'required-missing', severity: 'fail' },
    {
      ...shared,
      rule: 'instruction-changed',
      severity: 'review',
      before: `@ old ${text}`,
      after: `@${text} new`,
      suspects: [{ kind: 'count', span: text }],
    },
    { ...shared, rule: 'key-removed', severity: 'review', migration: text },
  ];
  const changeset = [{ type: 'UPDATE', path: text, oldValue: text, value: 1 }];
  return finishReport({
    baseline: { kind: 'git', name: text },
    cases: [
      {
        id: `tool/${text}`,
        verdict: 'fail',
        change: 'content',
        base: sizes,
        candidate: sizes,
        receipt: {},
        findings,
        changeset,
      },
    ],
    errors: [{ message: `${text}\n${text}`, file: text }],
    warnings: [{ message: text }],
    migrations: [{ id: text, file: text, reason: text, cases: [], justification: { consumer: text }, entries: [] }],
    unchecked: [{ rule: 'migration-unused', contract: text, reason: text }],
  });
}
