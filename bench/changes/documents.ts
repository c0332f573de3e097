import type { Change, Verdict } from './change.js';
import type { Random } from './random.js';

interface Document {
  took: number;
  prose: string;
  /** Groups of settings, nested two deep. */
  groups: { name: string; entries: string[] }[];
  files: { name: string; sum: string }[];
  /** The gap between the cells of a row. */
  separator: string;
  hasNext: boolean;
  /** An entry that is printed as far left as its group. */
  outdented?: string;
}

/** How a document is printed, which is no part of its content. */
interface Presentation {
  width: number;
  gap: string;
  lineEnd: string;
}

type Edit = (document: Document, random: Random) => unknown;

const FILE_LAYOUTS: ((name: string, sum: string) => string[])[] = [
  (name, sum) => [`- ${name} sum ${sum}`],
  (name, sum) => [`- sum ${sum} ${name}`],
  (name, sum) => [`- file ${name}`, `  sum ${sum}`],
  (name, sum) => [`file ${name}`, `sum ${sum}`],
  (name, sum) => [`file ${name}`, 'kind: source', `sum ${sum}`, ''],
];

const newFile = (random: Random): Document['files'][number] => ({ name: random.name(), sum: random.digest() });

const HARMLESS: Record<string, Edit> = {
  'change what is volatile': (document, random) => Object.assign(document, { took: random.fresh() }),
  'reorder files': (document, random) => Object.assign(document, { files: random.shuffled(document.files) }),
  'reorder groups': (document, random) => Object.assign(document, { groups: random.shuffled(document.groups) }),
  'insert a file': ({ files }, random) => files.splice(random.below(files.length + 1), 0, newFile(random)),
  'add an entry': ({ groups }, random) => random.pick(groups).entries.push(random.name()),
};

const HARMFUL: Record<string, [Verdict, Edit]> = {
  'drop the required part': ['fail', (document) => Object.assign(document, { hasNext: false })],
  'drop a file': ['fail', ({ files }, random) => files.splice(random.below(files.length), 1)],
  'replace a file by a copy': [
    'fail',
    ({ files }) => files.splice(0, 1, { ...(files[1] as Document['files'][number]) }),
  ],
  'change a digest': ['fail', ({ files }, random) => Object.assign(random.pick(files), { sum: random.digest() })],
  'trade digests': [
    'fail',
    ({ files }, random) => {
      const [first, second] = random.shuffled(files) as [Document['files'][number], Document['files'][number]];
      [first.sum, second.sum] = [second.sum, first.sum];
    },
  ],
  'drop an entry': ['review', ({ groups }, random) => random.pick(groups).entries.shift()],
  'move an entry to another group': [
    'review',
    ({ groups: [from, to] }) => to?.entries.push(from?.entries.shift() as string),
  ],
  'outdent an entry': [
    'review',
    (document, random) => Object.assign(document, { outdented: random.pick(document.groups).entries.at(-1) }),
  ],
  'turn tabs into spaces': ['review', (document) => Object.assign(document, { separator: '    ' })],
  'drop a word': ['review', (document) => Object.assign(document, { prose: document.prose.replace(/^\w+ /, '') })],
};

function print(
  document: Document,
  isMarkdown: boolean,
  layout: (typeof FILE_LAYOUTS)[number],
  { width, gap, lineEnd }: Presentation,
): string {
  const heading = (title: string): string[] => ['', ...(isMarkdown ? [`## ${title}`, ''] : [`${title}:`])];
  const nested = (depth: number, text: string): string => `${'  '.repeat(depth)}${isMarkdown ? '- ' : ''}${text}`;
  const row = ['total', 'count', '3'].join(document.separator);
  const lines = [
    `Done in${gap}${document.took} ms`,
    '',
    ...(document.prose.match(new RegExp(`\\S.{0,${width}}(?= |$)`, 'g')) ?? []).map((line) => line.replace(' ', gap)),
    ...heading('Settings'),
    nested(0, 'all:'),
    ...document.groups.flatMap(({ name, entries }) => [
      nested(1, `${name}:`),
      ...entries.map((entry) => nested(entry === document.outdented ? 1 : 2, `${entry}:${gap}on`)),
    ]),
    ...heading('Files'),
    ...document.files.flatMap(({ name, sum }) => layout(name, sum)),
    ...heading('Totals'),
    ...(isMarkdown ? ['```', row, '```'] : [row]),
    ...(document.hasNext ? [...heading('Next'), 'Run it again.'] : []),
  ];
  return lines.map((line) => line + lineEnd).join('');
}

export function changeOfDocument(random: Random): Change {
  const isMarkdown = random.oneIn(2);
  const base: Document = {
    took: random.fresh(),
    prose: random.words(12 + random.below(20)),
    groups: random.times(2, 4, () => ({ name: random.name(), entries: random.times(1, 3, () => random.name()) })),
    files: random.times(2, 5, () => newFile(random)),
    separator: '\t',
    hasNext: true,
  };
  const candidate = structuredClone(base);
  const harm = random.oneIn(2) ? random.pick(Object.entries(HARMFUL)) : undefined;
  const harmless = random.some(Object.entries(HARMLESS), 3);
  // The harm comes first, so that it never falls on what the change itself adds.
  harm?.[1][1](candidate, random);
  for (const [, edit] of harmless) edit(candidate, random);

  const layout = random.pick(FILE_LAYOUTS);
  const printed = (document: Document): Change['base'] => ({
    view: print(document, isMarkdown, layout, {
      width: random.pick([30, 50, 200]),
      gap: random.pick([' ', '   ']),
      lineEnd: random.pick(['\n', '\n', ' \n', '\r\n']),
    }),
  });
  return {
    kind: isMarkdown ? 'Markdown' : 'text',
    edits: [...(harm ? [harm[0]] : []), ...harmless.map(([name]) => name)],
    contract: {
      format: isMarkdown ? 'markdown' : 'text',
      require: [isMarkdown ? { section: 'Next' } : { text: 'Run it again.' }],
      digests: [{ pattern: 'sum (\\w+)' }],
      volatile: [{ pattern: '(\\d+) ms' }],
    },
    base: printed(base),
    candidate: printed(candidate),
    atLeast: harm?.[1][0] ?? 'pass',
    atMost: harm ? 'fail' : 'pass',
  };
}
