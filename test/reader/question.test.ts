import { expect, test } from 'vitest';
import { assertionQuestion } from '../../src/reader/assertion.js';
import { lossQuestion } from '../../src/reader/losses.js';
import { preferenceQuestion } from '../../src/reader/preference.js';
import { raisedQuestion } from '../../src/reader/raised.js';

const BEFORE = 'Bake the loaf.\nNever leave the\n  oven {hot} on.\n{"lost": []}';
const question = lossQuestion(BEFORE, 'Bake the loaf.\n{"lost": []}');
const loss = (span, kind = 'prohibition') => ({ kind, span, why: 'It is gone.' });
const reply = (...lost) => JSON.stringify({ lost });
const [ANSWER, FOUND] = [reply(loss('oven {hot} on')), { lost: [loss('oven {hot} on')], misquoted: [] }];

test.each([
  ['bare', ANSWER, FOUND],
  ['fenced', `\`\`\`json\r\n${ANSWER}\r\n\`\`\`\r\n`, FOUND],
  ['among remarks', `Sure {thing}! It's "done: ${ANSWER}\nAnything else?`, FOUND],
  ['fenced, after quoting another', `It says to answer {"lost": []}, but:\n\`\`\`\n${ANSWER}\n\`\`\``, FOUND],
  ['after the echoed prompt', question.prompt + ANSWER, FOUND],
  ['given twice', `${ANSWER}\n${ANSWER}`, FOUND],
  ['with one span twice', reply(loss('oven {hot} on'), loss('oven {hot} on')), FOUND],
  [
    'with a span that it unwrapped',
    reply(loss('leave the oven')),
    { lost: [loss('leave the\n  oven')], misquoted: [] },
  ],
  ['with a kind of its own', reply(loss('Never', 'ban')), { lost: [loss('Never', 'action')], misquoted: [] }],
  [
    'with spans that are not there',
    reply(loss('never leave'), loss(''), loss('.')),
    { lost: [], misquoted: ['never leave', '', '.'] },
  ],
  ['that is only the prompt', question.prompt, undefined],
  ['that contradicts itself', `${ANSWER} or ${reply()}`, undefined],
  ['that is cut off', `{"lost": [${reply()}, `, undefined],
  ['inside another object', `{"error": ${reply()}}`, undefined],
  ['of another shape', '{"lost": ["Never"]}', undefined],
  ['without a span', '{"lost": [{"kind": "action"}]}', undefined],
  ['in prose', 'Nothing is lost.', undefined],
])('an answer %s', (_, stdout, expected) => {
  expect(question.parse(stdout)).toEqual(expected);
});

test.each([
  ['{"met": "yes", "span": "T-7 waits"}', { verdict: 'yes', span: 'T-7 waits' }],
  ['{"met": "yes", "span": "Which task"}', { verdict: 'misquoted' }],
  ['{"met": true}', { verdict: 'misquoted' }],
  ['{"met": "unsure", "span": "T-7 waits"}', { verdict: 'unsure' }],
  ['{"met": "No"}', { verdict: 'no' }],
  ['{"met": "mostly"}', undefined],
])('the verdict %s', (stdout, expected) => {
  expect(assertionQuestion('Names a task', 'Which task?', 'T-7 waits.').parse(stdout)).toEqual(expected);
});

test.each([
  ['{"better": "b", "span": "T-7"}', { choice: 'B', span: 'T-7' }],
  ['{"better": "A", "span": "T-9"}', { choice: 'misquoted' }],
  ['{"better": "tie"}', { choice: 'tie' }],
  ['{"better": "both"}', undefined],
])('the preference %s', (stdout, expected) => {
  expect(preferenceQuestion('Which is clearer?', 'Which task?', 'None.', 'T-7').parse(stdout)).toEqual(expected);
});

test('a counted item needs a span of its own', () => {
  const asked = (span) => ({ span, how: 'asked' });
  const stdout = JSON.stringify({ items: [asked('Ship it?'), asked('Ship it?'), asked('Test it?')] });
  expect(raisedQuestion('decisions', 'Go on.', 'Ship it?').parse(stdout)).toEqual({
    items: [asked('Ship it?')],
    misquoted: 1,
  });
});
