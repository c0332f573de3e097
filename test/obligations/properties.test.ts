import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareInstructions } from '../../src/obligations/compare.js';

const PIECES = [
  ...'run never only once if unless before then first must may and or not the same tests log user by 3 ms'.split(' '),
  ...['at most', '`a b`', '--flag', 'a/b', '<volatile>', '{x}', '->', '未', 'constructor', '😀'],
  ...[',', '.', ';', ':', '(', ')', '"', '`', '\n', '\n- ', '\n1. ', '\n```\n', '\n| ', '\n# '],
];
const instruction = fc.array(fc.constantFrom(...PIECES), { maxLength: 30, size: 'max' }).map((list) => list.join(' '));

test('every part is a piece of its span, and every span a piece of the lines that it names', () => {
  fc.assert(
    fc.property(instruction, instruction, (before, after) => {
      const { lost, suspected } = compareInstructions(before, after);
      for (const { span, parts = [], lines, nearest } of [...lost, ...suspected]) {
        expect(span.trim()).not.toBe('');
        expect(
          before
            .split('\n')
            .slice(lines[0] - 1, lines[1])
            .join('\n'),
        ).toContain(span);
        for (const part of parts) expect(`${span}.`).toContain(part.span);
        for (const line of nearest.split('\n')) expect(after).toContain(line);
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('a paragraph added at the top loses nothing', () => {
  fc.assert(
    fc.property(instruction, (text) => {
      expect(compareInstructions(text, `Greet the visitor.\n\n${text}`)).toMatchObject({ lost: [], suspected: [] });
    }),
    { seed: 1, numRuns: 100 },
  );
});
