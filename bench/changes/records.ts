import type { Change, Printed } from './change.js';
import { PRINTERS, type Printer } from './printers.js';
import type { Random } from './random.js';

type Item = Record<string, unknown> & { tags?: string[] };

interface Shape {
  ids: 'unique' | 'repeated' | 'none';
  /** Without a title or a digest, items differ only in a few values that others share. */
  hasTitle: boolean;
  digest?: 'hash' | 'sha' | 'pattern';
  isBounded: boolean;
  isFlat: boolean;
}

interface Draft {
  items: Item[];
  /** The item that a harmful edit is about. Harmless edits never copy it. */
  victim: Item;
  shape: Shape;
  random: Random;
}

type Edit = (draft: Draft) => unknown;

const digestKey = ({ digest }: Shape): string => (digest === 'pattern' ? 'note' : (digest ?? ''));
const digestFor = ({ digest }: Shape, random: Random): string => (digest === 'pattern' ? 'sum ' : '') + random.digest();

function newItem(shape: Shape, random: Random): Item {
  return {
    ...(shape.digest && { [digestKey(shape)]: digestFor(shape, random) }),
    ...(shape.ids !== 'none' && { id: shape.ids === 'unique' ? random.fresh() : random.below(3) }),
    ...(shape.hasTitle && { title: `${random.words(2)} ${random.name()}` }),
    status: random.pick(['open', 'done', 'held']),
    size: random.below(3),
    color: random.pick(['red', 'blue']),
    at: `t${random.fresh()}`,
    ...(!shape.isFlat && {
      tags: random.some(['bug', 'docs', 'infra', 'ui'], 3),
      owner: { team: random.pick(['a', 'b']) },
    }),
  };
}

const other = ({ items, victim, random }: Draft): Item => random.pick(items.filter((item) => item !== victim));
const insert = ({ items, random }: Draft, item: Item): unknown => items.splice(random.below(items.length + 1), 0, item);
const replace = ({ items, victim }: Draft, ...others: Item[]): unknown =>
  items.splice(items.indexOf(victim), 1, ...others);
const inAll =
  (edit: (item: Item, random: Random) => unknown): Edit =>
  ({ items, random }) =>
    items.map((item) => edit(item, random));

const HARMLESS: Record<string, Edit> = {
  reorder: ({ items, random }) => items.splice(0, items.length, ...random.shuffled(items)),
  insert: (draft) => insert(draft, newItem(draft.shape, draft.random)),
  'insert a copy': (draft) => draft.shape.isBounded || insert(draft, structuredClone(other(draft))),
  'add a key to one': ({ items, shape, random }) => shape.isFlat || Object.assign(random.pick(items), { extra: true }),
  'add a tag': ({ items, random }) => random.pick(items).tags?.push(random.name()),
  'reorder tags': inAll((item) => item.tags?.reverse()),
  'change a value': ({ items, random }) => Object.assign(random.pick(items), { size: random.fresh() }),
};

/** These come last, so that they reach inserted items too. */
const HARMLESS_IN_ALL: Record<string, Edit> = {
  'add a key to all': inAll((item, random) => Object.assign(item, { rank: random.below(4) })),
  'drop an unpromised key': inAll((item) => delete item.color),
  'change what is volatile': inAll((item, random) => Object.assign(item, { at: `t${random.fresh()}` })),
};

const HARMFUL: Record<string, Edit> = {
  remove: (draft) => replace(draft),
  'replace by a copy': (draft) => replace(draft, structuredClone(other(draft))),
  'replace by a new item': (draft) => replace(draft, newItem(draft.shape, draft.random)),
  'drop a required key': ({ items, victim, shape }) =>
    (shape.isFlat ? items : [victim]).map((item) => delete item.status),
  'empty a required value': ({ victim }) => Object.assign(victim, { status: '' }),
  'retype a required value': ({ victim, shape }) => Object.assign(victim, { status: shape.isFlat ? '' : 7 }),
  'drop a tag': ({ victim }) => victim.tags?.shift(),
  'repeat a tag': ({ victim: { tags } }) => tags?.fill(tags[1] as string, 0, tags.length > 1 ? 1 : 0),
  'change a digest': ({ victim, shape, random }) =>
    shape.digest && Object.assign(victim, { [digestKey(shape)]: digestFor(shape, random) }),
  'trade digests': (draft) => {
    const [key, { victim }, partner] = [digestKey(draft.shape), draft, other(draft)];
    if (key) [victim[key], partner[key]] = [partner[key], victim[key]];
  },
};

/** Whether each item of `base` can be given an item of `candidate` of its own. It tries every way. */
function canAssign(base: Item[], candidate: Item[], fits: (before: Item, after: Item) => boolean): boolean {
  const [first, ...rest] = base;
  if (!first) return true;
  return candidate.some((item, index) => fits(first, item) && canAssign(rest, candidate.toSpliced(index, 1), fits));
}

/** The verdict that the promises demand, by search rather than by alignment. */
function leastVerdict(base: Item[], candidate: Item[], shape: Shape, edits: string[]): Change['atLeast'] {
  const digest = digestKey(shape);
  const keepsPromises = (before: Item, after: Item): boolean =>
    before.id === after.id &&
    before[digest] === after[digest] &&
    typeof after.status === 'string' &&
    after.status !== '' &&
    (before.tags ?? []).every((tag) => after.tags?.includes(tag));
  const isWhole = (before: Item, after: Item): boolean =>
    keepsPromises(before, after) &&
    ['title', 'status', 'size', 'owner'].every((key) => JSON.stringify(before[key]) === JSON.stringify(after[key]));
  if (!canAssign(base, candidate, keepsPromises)) return 'fail';
  if (canAssign(base, candidate, isWhole)) return 'pass';
  // Otherwise a reader could take what was lost for values that changed, unless a title shows which item is which.
  const isPlain = shape.hasTitle && !edits.some((edit) => /^(insert|change a value|add a tag)/.test(edit));
  return isPlain && (edits.includes('replace by a copy') || edits.includes('trade digests')) ? 'fail' : 'review';
}

function contractFor(
  shape: Shape,
  { format, takes, list: own, member = (key) => [key, ''] }: Printer,
  random: Random,
): Change['contract'] {
  const list = own ?? (takes === 'document' ? '$.todos' : '$');
  const pathTo = (key: string): string =>
    own ? `${list}[*]['${member(key)[0]}']${member(key)[1]}` : `${list}[*].${key}`;
  const required = [
    'status',
    'size',
    ...(shape.isFlat ? [] : ['tags[*]', 'owner.team']),
    ...(shape.ids === 'none' ? [] : ['id']),
  ];
  return {
    format,
    require: required.map(pathTo),
    digests: !shape.digest ? [] : [shape.digest === 'pattern' ? { pattern: 'sum (\\w+)' } : pathTo(shape.digest)],
    volatile: [pathTo('at')],
    identity: shape.ids !== 'none' && random.oneIn(3) ? { [list]: member('id')[0] } : {},
    projections: shape.isBounded
      ? [{ items: list, total: '$.total', omitted: '$.omitted', detail: { append: ['--all'] } }]
      : [],
  };
}

export function changeOfRecords(random: Random): Change {
  const printer = random.pick(PRINTERS);
  const ids = random.pick(['unique', 'repeated', 'none'] as const);
  const hasTitle = !random.oneIn(3);
  const shape: Shape = {
    ids,
    hasTitle,
    digest: random.pick([undefined, undefined, 'hash', 'sha', 'pattern'] as const),
    isBounded: printer.takes === 'document' && (ids === 'unique' || hasTitle) && random.oneIn(3),
    isFlat: printer.takes === 'flat',
  };
  const base = random.times(2, 7, () => newItem(shape, random));
  if (ids === 'repeated') Object.assign(base[1] as Item, { id: base[0]?.id });
  const items = structuredClone(base);
  const draft = { items, victim: random.pick(items), shape, random };
  const harm = random.oneIn(2) ? [random.pick(Object.entries(HARMFUL))] : [];
  const edits = [
    ...random.some(Object.entries(HARMLESS), 3),
    ...harm,
    ...random.some(Object.entries(HARMLESS_IN_ALL), 2),
  ];
  for (const [, edit] of edits) edit(draft);

  const shown = 1 + random.below(base.length);
  const print = (all: Item[]): Printed => {
    if (!shape.isBounded) return { view: printer.print(printer.takes === 'document' ? { todos: all } : all, random) };
    const todos = all.slice(0, shown);
    const view = { total: all.length, omitted: all.length - todos.length, todos };
    return { view: printer.print(view, random), detail: printer.print({ todos: all }, random) };
  };
  const names = edits.map(([name]) => name);
  return {
    kind: shape.isBounded ? 'bounded lists' : `lists with ${ids === 'none' ? 'no' : ids} ids`,
    edits: names,
    contract: contractFor(shape, printer, random),
    base: print(base),
    candidate: print(items),
    atLeast: harm.length > 0 ? leastVerdict(base, items, shape, names) : 'pass',
    atMost: harm.length > 0 ? 'fail' : 'review',
  };
}
