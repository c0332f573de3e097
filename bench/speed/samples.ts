const WORDS = 'parser cache retry index report token budget schema flaky upgrade timeout release worker queue'.split(
  ' ',
);
const STATES = ['open', 'blocked', 'done'];

/** The same words for the same number, on every machine. */
function phrase(seed: number, length: number): string {
  return Array.from({ length }, (_, at) => WORDS[(Math.imul(seed + at, 2654435761) >>> 8) % WORDS.length]).join(' ');
}

const hex = (seed: number): string => (Math.imul(seed + 1, 2246822519) >>> 0).toString(16).padStart(8, '0');

export type Task = Record<string, string | number | string[] | undefined>;

function task(index: number): Task {
  return {
    id: `T-${index}`,
    title: `${phrase(index, 5)} ${index}`,
    state: STATES[index % STATES.length],
    commit: hex(index),
    minutes: (index * 37) % 480,
    labels: phrase(index + 7, 2).split(' '),
  };
}

const TASK_BYTES = JSON.stringify(task(10_000)).length + 1;

/** A compact JSON list of about `bytes`, measured before `edit`. */
export function taskList(bytes: number, edit = (item: Task): Task => item, first = 0): string {
  const items = Array.from({ length: Math.round(bytes / TASK_BYTES) }, (_, index) => edit(task(first + index)));
  return `${JSON.stringify({ items })}\n`;
}

type Printer = [head: string, item: (item: Task) => string, foot: string];

const fieldsOf = (item: Task): [string, string][] =>
  Object.entries(item).map(([name, value]) => [name, [value].flat().join(' ')]);

const PRINTERS = {
  csv: [`${Object.keys(task(0))}\n`, (item) => `${fieldsOf(item).map(([, text]) => text)}\n`, ''],
  yaml: [
    'items:\n',
    (item) =>
      `- ${fieldsOf(item)
        .map(([name, text]) => `${name}: ${name === 'commit' ? `"${text}"` : text}\n`)
        .join('  ')}`,
    '',
  ],
  xml: [
    '<items>\n',
    (item) =>
      `<item>${fieldsOf(item)
        .map(([name, text]) => `<${name}>${text}</${name}>`)
        .join('')}</item>\n`,
    '</items>\n',
  ],
} satisfies Record<string, Printer>;

export type OtherFormat = keyof typeof PRINTERS;

/** The same list in another format, of about `bytes`. */
export function taskListAs(format: OtherFormat, bytes: number, edit = (item: Task): Task => item): string {
  const [head, print, foot] = PRINTERS[format];
  const length = Math.round(bytes / print(task(10_000)).length);
  return head + Array.from({ length }, (_, index) => print(edit(task(index)))).join('') + foot;
}

export function serviceLog(bytes: number): string {
  let log = '';
  for (let line = 0; log.length < bytes; line++) {
    const time = new Date(1.7e12 + line * 1373).toISOString();
    log += `${time} ${line % 9 ? 'INFO' : 'WARN'} [worker-${line % 8}] ${phrase(line, 6)} request=${hex(line)} took ${line % 900} ms\n`;
  }
  return log;
}
