import type { Change, Verdict } from './change.js';
import type { Random } from './random.js';

type Settings = [key: string, value: string][];
type Edit = (settings: Settings, random: Random) => unknown;

const set = (settings: Settings, key: string, value: string): unknown =>
  settings.find(([own]) => own === key)?.splice(1, 1, value);
const drop = (settings: Settings, key: string): unknown =>
  settings.splice(
    settings.findIndex(([own]) => own === key),
    1,
  );

const HARMLESS: Record<string, Edit> = {
  reorder: (settings, random) => settings.splice(0, settings.length, ...random.shuffled(settings)),
  'add a key': (settings, random) => settings.push([random.name(), random.words(2)]),
  'change what is volatile': (settings, random) => set(settings, 'pid', String(random.fresh())),
};

const HARMFUL: Record<string, [Verdict, Edit]> = {
  'drop a required key': ['fail', (settings) => drop(settings, 'state')],
  'empty a required value': ['fail', (settings) => set(settings, 'state', '')],
  'rename a required key': ['fail', (settings) => settings.find(([key]) => key === 'state')?.splice(0, 1, 'status')],
  'change a digest': ['fail', (settings, random) => set(settings, 'sum', random.digest())],
  'drop an unpromised key': ['review', (settings) => drop(settings, 'title')],
  'change a value': ['review', (settings, random) => set(settings, 'title', random.name())],
};

/** A change of `key=value` or `Key: value` lines. */
export function changeOfSettings(random: Random): Change {
  const base: Settings = Object.entries({
    state: random.name(),
    sum: random.digest(),
    pid: String(random.fresh()),
    title: random.words(3),
  });
  const candidate = structuredClone(base);
  const harm = random.oneIn(2) ? random.pick(Object.entries(HARMFUL)) : undefined;
  const harmless = random.some(Object.entries(HARMLESS), 3);
  harm?.[1][1](candidate, random);
  for (const [, edit] of harmless) edit(candidate, random);
  const delimiter = random.pick(['=', ':']);
  const print = (settings: Settings): Change['base'] => {
    const gap = delimiter === '=' ? '' : random.pick([' ', '   ']);
    return { view: settings.map(([key, value]) => `${key}${delimiter}${gap}${value}\n`).join('') };
  };
  return {
    kind: 'settings',
    edits: [...(harm ? [harm[0]] : []), ...harmless.map(([name]) => name)],
    contract: { format: 'keyvalue', delimiter, require: ['$.state'], digests: ['$.sum'], volatile: ['$.pid'] },
    base: print(base),
    candidate: print(candidate),
    atLeast: harm?.[1][0] ?? 'pass',
    atMost: harm?.[1][0] ?? 'review',
  };
}
