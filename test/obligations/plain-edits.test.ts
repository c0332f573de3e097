import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareInstructions } from '../../src/obligations/compare.js';

const RUNS = { seed: 1, numRuns: 60 };

/** Independent rules that share many words, so that a lost one always has look-alikes left. */
const RULES = [
  'After the tests pass, close the task once.',
  'Never reopen it.',
  'Record the start time of the task.',
  'Record the end time of the task.',
  'Run the tests with `--strict`.',
  'Do not change the tests.',
  'Change the code.',
  'Show the output.',
  'No force pushes.',
  'Whisk eggs gently.',
  'The owner must sign the report.',
  'If the build fails, tell the owner.',
  'Send the report to the Slack channel.',
  'Retry the build at most 3 times.',
  'Give each task a description.',
  'Could you please link the issue?',
  'Keep the branch until the owner replies.',
];
const rules = fc.shuffledSubarray(RULES, { minLength: 2, maxLength: 7 });

const LAYOUTS = [
  (list) => list.join(' '),
  (list) => list.join('\n\n'),
  (list) => list.map((rule) => `- ${rule}`).join('\n'),
  (list) => list.map((rule) => `* ${rule.replace(/\.$/, '')}`).join('\n'),
  (list) => list.join(' ').replace(/(.{20,40}) /g, '$1\n'),
];
const numbered = (list) => list.map((rule, at) => `${at + 1}. ${rule}`).join('\n');
const layout = fc.constantFrom(...LAYOUTS);
const anyLayout = fc.constantFrom(...LAYOUTS, numbered);

function lost(before, after) {
  return compareInstructions(before, after).lost;
}

test('a deleted sentence, bullet or step is lost', () => {
  fc.assert(
    fc.property(rules, fc.nat(), anyLayout, (list, pick, lay) => {
      const at = pick % list.length;
      const sentences = lost(lay(list), lay(list.toSpliced(at, 1))).map(({ sentence }) => sentence.replace(/\s/g, ' '));
      expect(sentences).not.toEqual([]);
      for (const sentence of sentences) expect(list[at]).toContain(sentence);
    }),
    { ...RUNS, numRuns: 200 },
  );
});

test.each([
  ['[Do not ]publish a build that does not have a tag.', 'prohibition'],
  ['If the disk is full, [do not ]go ahead with it.', 'prohibition'],
  ['Passwords must[ not] appear in links.', 'prohibition'],
  ['Stop if the key is[ not] valid.', 'precondition'],
  ['Then run `migrate --step 1`[ exactly once].', 'count'],
  ['Rinse the flask[ twice].', 'count'],
  ['[If it does not, ]restart the scanner.', 'precondition'],
  ['Claim the locker[ before you start the shift].', 'order'],
  ['Leave the request pending[ until then].', 'stop'],
  ['Wipe the disks[ unless they are on hold].', 'precondition'],
  ['Sync the mirror with `rsync -a[ --checksum]`.', 'literal'],
  ['Release builds [must|should] have debugging disabled.', 'modality'],
  ['Reuse the cursor, and you [must|should] never make one up.', 'modality'],
])('the only edit, %j, is lost among any other rules', (marked, kind) => {
  const edit = /\[([^|\]]*)\|?([^\]]*)\]/;
  fc.assert(
    fc.property(rules, anyLayout, ([first, ...rest], lay) => {
      const [before, after] = ['$1', '$2'].map((side) =>
        lay([first, marked.replace(edit, side).replace(/^./, (letter) => letter.toUpperCase()), ...rest]),
      );
      expect(lost(before, after).map((loss) => loss.kind)).toContain(kind);
    }),
    { ...RUNS, numRuns: 8 },
  );
});

test('added rules lose nothing', () => {
  fc.assert(
    fc.property(rules, fc.nat(), anyLayout, (list, pick, lay) => {
      expect(lost(lay(list.toSpliced(pick % list.length, 1)), lay(list))).toEqual([]);
    }),
    RUNS,
  );
});

test('another layout loses nothing', () => {
  fc.assert(
    fc.property(rules, anyLayout, anyLayout, (list, was, is) => {
      expect(lost(was(list), is([...list, 'Be kind.']))).toEqual([]);
    }),
    RUNS,
  );
});

test('independent rules in another order lose nothing', () => {
  fc.assert(
    fc.property(rules, layout, layout, (list, was, is) => {
      expect(lost(was(list), is(list.toReversed()))).toEqual([]);
    }),
    RUNS,
  );
});

test.each([
  ['a reason', 'Pin the version.[ Unpinned builds will drift over time.]'],
  ['a reason that opens like a command', 'Rebase daily.[ Merge conflicts waste a lot of effort.]'],
  ['a reason that names a need', 'Keep the receipt.[ The auditors require it.]'],
  ['small talk', '[Please read this carefully. ]Sign the form.'],
  ['an example', 'Defang every address.[ For example, write hxxp instead of http.]'],
  ['a permission', 'Fix the parser.[ You may also tidy the imports.]'],
  ['a repetition', 'Never share the door code.[ Again, the door code must never be shared.]'],
  ['mere emphasis', 'Sign the form.[ This must not be skipped.]'],
  ['the limit on a prohibition', 'Do not deploy on Fridays[ after 3 pm].'],
  ['the exception to a safeguard', 'Review every change[, unless it is trivial].'],
])('cutting %s loses nothing', (_, marked) => {
  expect(lost(marked.replace(/[[\]]/g, ''), marked.replace(/\[.*\]/, ''))).toEqual([]);
});
