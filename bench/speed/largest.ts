import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { contract, MB, type Row, slower, write } from './rows.js';
import { serviceLog, taskList } from './samples.js';
import { peakOf, run, secondsOf } from './timing.js';

/** Just within the 64 MiB that an output may have. */
const SIZE = 64 * MB;

interface Input {
  what: string;
  format: string;
  /** A small output by default. */
  recorded?: () => string;
  printed: () => string | Buffer;
  exit: number;
}

const INPUTS: Input[] = [
  { what: 'JSON that is cut off', format: 'json', printed: () => taskList(SIZE).slice(0, -40), exit: 1 },
  { what: 'JSON with too many values', format: 'json', printed: () => `[${'0,'.repeat(SIZE / 2)}0]`, exit: 2 },
  { what: 'bytes that are not UTF-8', format: 'json', printed: () => Buffer.alloc(SIZE, 0xff), exit: 1 },
  { what: 'text with too many lines', format: 'text', printed: () => 'a\n'.repeat(SIZE / 2), exit: 2 },
  {
    what: 'JSON, every item changed',
    format: 'json',
    recorded: () => taskList(SIZE),
    printed: () => taskList(SIZE, slower),
    exit: 0,
  },
  {
    what: 'logs, every line changed',
    format: 'text',
    recorded: () => serviceLog(SIZE),
    printed: () => serviceLog(SIZE).replaceAll(' ms\n', ' us\n'),
    exit: 0,
  },
];

/** Each is checked once. */
export function largestOutputs(folder: string): Row[] {
  return INPUTS.map(({ what, format, recorded = () => '{}', printed, exit }) => {
    write(folder, { 'contracts/tool.yaml': { cli: ['cat', '{repo}/out'], format }, out: recorded() });
    run(contract(folder, 'update'));
    writeFileSync(join(folder, 'out'), printed());
    let peak = 0;
    const seconds = secondsOf(() => {
      peak = peakOf({ ...contract(folder, 'check'), exit });
    });
    rmSync(folder, { recursive: true });
    const isRefused = exit !== 0;
    return {
      work: `${isRefused ? 'Refusing ' : ''}64 MB of ${what}`,
      seconds: [seconds],
      also: `peak ${Math.round(peak / MB)} MB`,
      goal: isRefused ? '< 5 s, < 1 GB' : '< 1 GB',
      isMet: peak < 1000 * MB && (!isRefused || seconds < 5),
    };
  });
}
