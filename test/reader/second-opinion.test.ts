import { expect, test } from 'vitest';
import { compareInstructions } from '../../src/obligations/compare.js';
import { withSecondOpinion } from '../../src/reader/second-opinion.js';

const BEFORE = 'Wash up.\n\n# Closing\n\nCount the till. Lock the door.\n\nWash up.\n';
const loss = (span, isPlain = false) => ({
  kind: 'action',
  span,
  sentence: span,
  nearest: '',
  lines: [5, 5],
  heading: 'Closing',
  isPlain,
});
const [COUNT, LOCK] = [loss('Count the till'), loss('Lock the door', true)];
const changes = [
  { before: 'Count the till. Lock the door.\n\nWash up.', after: '', lines: [5, 7], heading: 'Closing' },
];

test.each([
  ['nothing', { lost: [COUNT, LOCK] }, [], ['Lock the door @5'], ['Count the till @5']],
  ['a loss in other words', { lost: [COUNT, LOCK] }, ['the till.'], ['the till. @5 reader', 'Lock the door @5'], []],
  ['a plain edit', { lost: [LOCK] }, ['Lock the door.'], ['Lock the door. @5 reader'], []],
  ['a suspect', { suspected: [COUNT] }, ['Count the till'], ['Count the till @5 reader'], []],
  [
    'the rules of a section',
    { lost: [loss('Count the till. Lock the door.')] },
    ['the till', 'the door'],
    ['Count the till. Lock the door. @5 reader'],
    [],
  ],
  ['words that stand twice', {}, ['Wash up.'], ['Wash up. @7 reader'], []],
])('a reader that names %s', (_, builtIn, spans, lost, suspected) => {
  const found = { ...compareInstructions('', ''), changes, ...builtIn };
  const merged = withSecondOpinion(
    BEFORE,
    found,
    spans.map((span) => ({ kind: 'action', span, why: '' })),
  );
  const brief = ({ span, lines, by = '' }) => `${span} @${lines[0]} ${by}`.trim();
  expect([merged.lost.map(brief), merged.suspected.map(brief)]).toEqual([lost, suspected]);
});

test("a loss that only the reader sees is not told again among the instruction's other edits", () => {
  const before = 'Greet the guests.\n\nWash up.\n\nUse the blue cups.\n';
  const after = 'Welcome the guests.\n\nWash up.\n\nUse the blue cups, which are the red ones.\n';
  const read = [{ kind: 'scope', span: 'the blue cups', why: '' }];
  expect(withSecondOpinion(before, compareInstructions(before, after), read).rest).toEqual({
    before: 'Greet the guests.',
    after: 'Welcome the guests.',
  });
});
