import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decode } from '../../src/compare/decode.js';
import { redactOutput } from '../../src/compare/redact.js';
import { stableText } from '../../src/compare/view.js';
import { compactText } from '../../src/formats/document.js';
import { pathOf } from '../../src/model/location.js';
import { findings } from '../support/judge.js';

const check = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 20_261, numRuns: 250 });

// Few names and values, so that ids repeat, go missing and collide.
const name = fc.constantFrom('id', 'name', 'a', 'b', 'odd key', "it's", 'é', '__proto__', '0');
const scalar = fc.oneof(
  fc.constantFrom(null, true, 0, 1, 2, '', 'x', 'x y'),
  fc.string({ unit: 'binary' }),
  fc.double({ noNaN: true, noDefaultInfinity: true }),
);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    scalar,
    fc.array(tie('value'), { maxLength: 5 }),
    fc.array(tie('object'), { maxLength: 4 }),
    tie('object'),
  ),
  object: fc.dictionary(name, tie('value'), { maxKeys: 4 }),
}));
const output = value.map((content) => JSON.parse(JSON.stringify({ content })));
const random = fc.infiniteStream(fc.nat());

const isContainer = (node) => typeof node === 'object' && node !== null;
const entriesOf = (node) => (Array.isArray(node) ? [...node.entries()] : Object.entries(node));
const rebuilt = (node, entries) =>
  Array.isArray(node) ? entries.map(([, child]) => child) : Object.fromEntries(entries);

function shuffled(node, numbers) {
  if (!isContainer(node)) return node;
  const ranked = entriesOf(node).map(([step, child]) => ({
    rank: numbers.next().value,
    entry: [step, shuffled(child, numbers)],
  }));
  return rebuilt(
    node,
    ranked.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry),
  );
}

const locationsIn = (node, at = []) =>
  isContainer(node)
    ? entriesOf(node).flatMap(([step, child]) => [[...at, step], ...locationsIn(child, [...at, step])])
    : [];

/** A copy with the value at a location replaced by what `edit` returns, or deleted for `undefined`. */
function edited(node, [first, ...rest], edit) {
  const entries = entriesOf(node).map(([step, child]) => [
    step,
    step !== first ? child : rest.length > 0 ? edited(child, rest, edit) : edit(child),
  ]);
  return rebuilt(
    node,
    entries.filter(([, child]) => child !== undefined),
  );
}

const located = output.chain((root) => fc.tuple(fc.constant(root), fc.constantFrom(...locationsIn(root))));
const aboveNote = async (...args) => (await findings(...args)).filter(({ severity }) => severity !== 'note');
const everything = { require: ['$..*'] };

test('an output compared with itself, however formatted, has no finding', () =>
  check(output, fc.constantFrom(0, 2, '\t'), fc.boolean(), async (root, indent, isCrlf) => {
    const text = `${JSON.stringify(root, null, indent)}\n`.replaceAll('\n', isCrlf ? '\r\n' : '\n');
    expect(await findings({ ...everything, digests: ['$'], instructions: ['$'] }, root, text)).toEqual([]);
    expect(compactText(text, { format: 'json' })).toBe(JSON.stringify(root));
    expect(decode({ stdout: text }, { format: 'json' }).json.exact).toEqual(root);
  }));

test('reordering keys and items gives nothing above a note', () =>
  check(output, random, async (root, numbers) => {
    expect(await aboveNote(everything, root, shuffled(root, numbers))).toEqual([]);
  }));

test('inserting an item gives nothing above a note', () =>
  check(fc.array(value), value, fc.nat(), async (list, item, position) => {
    expect(
      await aboveNote(everything, { list }, { list: list.toSpliced(position % (list.length + 1), 0, item) }),
    ).toEqual([]);
  }));

test('deleting any required location fails', () =>
  check(located, random, async ([root, location], numbers) => {
    const candidate = shuffled(
      edited(root, location, () => undefined),
      numbers,
    );
    expect((await findings(everything, root, candidate)).map(({ severity }) => severity)).toContain('fail');
  }));

test('deleting a member that is required by its own path fails', () =>
  check(
    located.filter(([, location]) => typeof location.at(-1) === 'string'),
    async ([root, location]) => {
      const found = await findings(
        { require: [pathOf(location)] },
        root,
        edited(root, location, () => undefined),
      );
      expect(found.map(({ severity }) => severity)).toContain('fail');
    },
  ));

test('no changed value passes, even with no promise', () =>
  check(located, async ([root, location]) => {
    expect(
      await aboveNote(
        {},
        root,
        edited(root, location, () => 'something else'),
      ),
    ).not.toEqual([]);
  }));

test('a volatile value may change, and leaves the stable text as it was', () =>
  check(located, fc.string({ minLength: 1 }), fc.string({ minLength: 1 }), async ([root, location], first, second) => {
    const keys = {
      ...everything,
      format: 'json',
      volatile: [pathOf(location)],
      digests: ['$'],
      budget: { growth: { bytes: 0 } },
    };
    const sides = [first, second].map((text) =>
      JSON.stringify(
        edited(root, location, () => text),
        null,
        1,
      ),
    );
    expect(await findings(keys, ...sides)).toEqual([]);
    expect(stableText({ stdout: sides[0] }, keys)).toBe(stableText({ stdout: sides[1] }, keys));
  }));

test('a redacted secret is gone wherever it stood, and the JSON stays whole', () =>
  check(located, fc.string(), async ([root, location], prefix) => {
    const text = JSON.stringify(edited(root, location, () => `${prefix} key=s3cret`)).replace('key=', '\\u006bey=');
    const redacted = redactOutput(text, { format: 'json' }, ['key=\\S+']);
    expect(redacted).not.toContain('s3cret');
    expect(() => JSON.parse(redacted)).not.toThrow();
  }));

test('JSON that is cut off anywhere is broken', () =>
  check(output, fc.nat(), async (root, position) => {
    const text = JSON.stringify(root);
    expect(decode({ stdout: text.slice(0, position % text.length) }, { format: 'json' })).toHaveProperty('broken');
  }));

const lines = fc.array(fc.stringMatching(/^(# |- | {2})?[a-c]{1,3}( [a-c]{1,3}){0,2}$/), { minLength: 2 });
const prose = fc.constantFrom('text', 'markdown');

test('text that differs only in whitespace has no finding', () =>
  check(lines, prose, async (all, format) => {
    expect(await findings({ format, instructions: ['$'] }, all.join('\n'), `${all.join(' \r\n\r\n')}\n`)).toEqual([]);
  }));

test('no deleted line passes', () =>
  check(lines, prose, fc.nat(), async (all, format, position) => {
    expect(await aboveNote({ format }, all.join('\n'), all.toSpliced(position % all.length, 1).join('\n'))).not.toEqual(
      [],
    );
  }));
