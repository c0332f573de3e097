import { compareInstructions } from '../../src/obligations/compare.js';
import type { LabelledPair } from './pairs.js';

const PROMPT = 13_000;
const EDITS = 5;
const MEGABYTE = 1_000_000;

/** Times the detector on a prompt made of the pairs, every sentence of it rewritten, and on big or odd input. */
export function timeDetector(pairs: LabelledPair[]): string[] {
  const document = (size: number): [string, string] => {
    const sides: [string, string] = ['', ''];
    for (let at = 0; sides[0].length < size; at++) {
      const pair = pairs[at % pairs.length];
      sides[0] += `${pair?.before}\n\n`;
      sides[1] += `${pair?.after}\n\n`;
    }
    return sides;
  };
  const edited = (size: number): [string, string] => {
    const paragraphs = document(size)[0].split('\n\n');
    const step = Math.floor(paragraphs.length / EDITS);
    const after = paragraphs.map((text, at) => (at % step === 1 ? text.replace(/ \S+ \S+/, '') : text));
    return [paragraphs.join('\n\n'), after.join('\n\n')];
  };
  const repeated = (unit: string): [string, string] => {
    const text = unit.repeat(MEGABYTE / unit.length);
    return [`Run ${text}`, `Now never run ${text}`];
  };
  // Each input is made in its turn, so that the first row does not pay for collecting the others' garbage.
  const inputs: Record<string, () => [string, string]> = {
    '30 kB, a few edits, first call': () => edited(30_000),
    '1 MB, a few edits': () => edited(MEGABYTE),
    '13,000 characters, all rewritten': () => document(PROMPT),
    '100 kB, all rewritten': () => document(MEGABYTE / 10),
    '1 MB, all rewritten': () => document(MEGABYTE),
    '1 MB, one endless sentence': () => repeated('check the log and retry 3 times, '),
    '1 MB, one word repeated': () => repeated('go x '),
    '1 MB, one number repeated and changed': () => ['1 '.repeat(MEGABYTE / 2), '2 '.repeat(MEGABYTE / 2)],
    '1 MB, no spaces': () => repeated('a.b/'),
  };
  return Object.entries(inputs).map(([name, make]) => {
    const [before, after] = make();
    const [start, usage] = [performance.now(), process.cpuUsage()];
    compareInstructions(before, after);
    const cpu = Math.round(process.cpuUsage(usage).user / 1000);
    return `${name.padEnd(40)} ${Math.round(performance.now() - start)} ms (${cpu} ms of CPU)`;
  });
}
