import { posix } from 'node:path';
import { groupBy } from '../../model/group.js';
import type { Step } from '../../model/location.js';
import { InvalidInput } from '../../model/problem.js';
import { canonicalJson, isObject, type Value, valueAt } from '../../model/value.js';
import type { Suite } from '../../pipeline/suite.js';
import { stacksOf } from '../../project/contract-layers.js';
import { fileKeyOf, readDefaults } from '../../project/contracts.js';
import type { FileChanges } from '../../project/tree.js';
import { parseYamlFile } from '../../project/yaml-file.js';
import { inline } from '../../project/yaml-inline.js';
import { editYaml, readYaml } from './yaml-edit.js';

/** A change to one contract as it is once its layers are merged. */
export interface ContractEdit {
  contract: string;
  /** A key of the contract, or one below it. */
  at: Step[];
  change:
    | { kind: 'set'; value: unknown }
    | { kind: 'unset' }
    /** The whole contract. */
    | { kind: 'remove' }
    | { kind: 'add'; entry: unknown }
    | { kind: 'replace'; entry: unknown; by: unknown[] }
    /** `within` leads into the schema at `at`, which may be a file. `without` is an entry of the list there. */
    | { kind: 'schema'; within: Step[]; value?: unknown; without?: string };
}

type SchemaEdit = Extract<ContractEdit['change'], { kind: 'schema' }>;

/** A part of a file, with the contracts that it is merged into. */
interface Layer {
  file: string;
  at: Step[];
  users: string[];
  isDefaults?: boolean;
}

/** Writes edits into the layer where each belongs, so that no other contract changes with it. */
export class ContractEditor {
  /** The new text of each edited file. */
  readonly texts: FileChanges = new Map();
  /** What was done, for the user. */
  readonly notes: string[] = [];
  /** The contracts whose records are out of date by it. */
  readonly touched = new Set<string>();
  private readonly stacks: Map<string, Layer[]>;

  constructor(private readonly suite: Suite) {
    this.stacks = layersOf(suite);
  }

  apply(edits: readonly ContractEdit[]): void {
    for (const alike of groupBy(edits, ({ at, change }) => canonicalJson([at, change])).values()) {
      const { at, change } = alike[0] as ContractEdit;
      const names = alike.map(({ contract }) => contract);
      if (change.kind === 'set') for (const name of names) this.set(name, names, at, change.value);
      else if (change.kind === 'add') this.add(names, at, change.entry);
      else if (change.kind === 'replace') this.replace(names, at, change.entry, change.by);
      else if (change.kind === 'remove') this.remove(names);
      else if (change.kind === 'unset') this.unset(names, at);
      else for (const name of names) this.editSchema(name, at, change);
    }
  }

  private set(name: string, names: string[], at: Step[], value: unknown): void {
    const definer = this.definerOf(name, at);
    const isForAll = definer?.users.every((user) => names.includes(user) || this.definerOf(user, at) !== definer);
    this.write((isForAll ? definer : this.stackOf(name).at(-1)) as Layer, at, value);
  }

  private add(names: string[], at: Step[], entry: unknown): void {
    for (const layer of this.layersFor(names)) {
      const list = (this.read(layer, at) ?? []) as Value[];
      if (indexIn(list, entry) < 0) this.write(layer, [...at, list.length], entry);
    }
  }

  /** The contracts that still keep a shared promise get it as their own. */
  private replace(names: string[], at: Step[], entry: unknown, [first, ...more]: unknown[]): void {
    for (const layer of new Set(names.flatMap((name) => this.stackOf(name)))) {
      const index = indexIn(this.read(layer, at), entry);
      if (index < 0) continue;
      const keepers = layer.users.filter((user) => !names.includes(user));
      this.write(layer, [...at, index], keepers.length > 0 ? undefined : first);
      this.add(keepers, at, entry);
      if (keepers.length > 0 && first !== undefined) this.add(names, at, first);
    }
    for (const other of more) this.add(names, at, other);
  }

  private unset(names: string[], at: Step[]): void {
    for (const layer of new Set(names.flatMap((name) => this.stackOf(name).toReversed()))) {
      const value = this.read(layer, at);
      if (value === undefined) continue;
      this.write(layer, at, undefined);
      for (const own of this.layersFor(layer.users.filter((user) => !names.includes(user))))
        this.write(own, at, merged(value, this.read(own, at)));
    }
  }

  private remove(names: string[]): void {
    for (const layer of this.layersFor(names, true)) {
      if (layer.at.length === 0) {
        this.texts.set(layer.file, null);
        this.notes.push(`${layer.file} is removed`);
        continue;
      }
      // A command cannot take a variant out of its file, but it can do without it.
      const isOptOut = layer.at.length > 2 && this.read({ ...layer, at: layer.at.slice(2) }, []) !== undefined;
      const holder = { ...layer, at: layer.at.slice(0, -1) };
      const isLast = Object.keys(this.read(holder, []) ?? {}).length === 1;
      this.write(isLast && !isOptOut ? holder : layer, [], isOptOut ? false : undefined);
    }
  }

  private editSchema(name: string, at: Step[], { within, value, without }: SchemaEdit): void {
    const definer = this.definerOf(name, at) as Layer;
    const schema = this.read(definer, at);
    const isFile = typeof schema === 'string';
    const layer = isFile ? { ...definer, file: posix.join(posix.dirname(definer.file), schema), at: [] } : definer;
    const path = isFile ? within : [...at, ...within];
    const index = indexIn(this.read(layer, path), without);
    if (without === undefined) this.write(layer, path, value);
    else if (index >= 0) this.write(layer, [...path, index], undefined);
  }

  private stackOf(name: string): Layer[] {
    return this.stacks.get(name) ?? [];
  }

  private definerOf(name: string, at: Step[]): Layer | undefined {
    return this.stackOf(name).findLast((layer) => this.read(layer, at) !== undefined);
  }

  /** The fewest layers that reach these contracts and no other. The defaults would also reach those to come. */
  private layersFor(names: string[], isOutermost = false): Set<Layer> {
    const fits = ({ users, isDefaults }: Layer): boolean => !isDefaults && users.every((user) => names.includes(user));
    const chosen = new Set<Layer>();
    for (const stack of names.map((name) => this.stackOf(name))) {
      if (stack.some((layer) => chosen.has(layer))) continue;
      const [widest] = stack.filter(fits).sort((a, b) => b.users.length - a.users.length);
      chosen.add(widest?.users.length === 1 && !isOutermost ? (stack.at(-1) as Layer) : (widest as Layer));
    }
    return chosen;
  }

  private textOf(file: string): string {
    return this.texts.get(file) ?? this.suite.project.tree.read(file)?.toString() ?? '';
  }

  /** A file may be named in several ways under `files`. */
  private pathIn(layer: Layer, at: Step[]): Step[] {
    const files = at[0] === 'files' && valueAt(readYaml(this.textOf(layer.file)), [...layer.at, 'files']);
    const typed = Object.keys(files || {}).find((path) => fileKeyOf(path) === at[1]);
    return [...layer.at, ...(typed ? at.with(1, typed) : at)];
  }

  private read(layer: Layer, at: Step[]): Value | undefined {
    return valueAt(readYaml(this.textOf(layer.file)), this.pathIn(layer, at));
  }

  private write(layer: Layer, at: Step[], value: unknown): void {
    const { file, users } = layer;
    const [text, old, path] = [this.textOf(file), this.read(layer, at), this.pathIn(layer, at)];
    const edited = editYaml(text, path, value, file.endsWith('.json') ? (each) => JSON.stringify(each) : inline);
    if (edited === text) return;
    const note = describe(path, old, value);
    if (edited === undefined) throw new InvalidInput(`This edit must be made by hand: ${note}.`, { file });
    this.texts.set(file, edited);
    this.notes.push(`${file}: ${note}`);
    for (const user of users) this.touched.add(user);
  }
}

function describe(path: Step[], old: unknown, value: unknown): string {
  const isEntry = typeof path.at(-1) === 'number';
  const key = (isEntry ? path.slice(0, -1) : path).join('.');
  if (value === undefined) return isEntry ? `${key} loses ${inline(old)}` : `${key} is removed`;
  if (old === undefined) return `${key} ${isEntry ? 'gains' : 'is set to'} ${inline(value)}`;
  return `${key} goes from ${inline(old)} to ${inline(value)}`;
}

const indexIn = (list: Value | undefined, entry: unknown): number =>
  Array.isArray(list) ? list.findIndex((each) => canonicalJson(each) === canonicalJson(entry)) : -1;

/** What two layers say together. */
function merged(under: Value, over: Value | undefined): Value {
  if (Array.isArray(under) && Array.isArray(over)) return [...under, ...over];
  if (!isObject(under) || !isObject(over)) return over ?? under;
  return Object.fromEntries(
    Object.keys({ ...under, ...over }).map((key) => [key, merged(under[key] ?? null, over[key])]),
  );
}

/** Each contract's layers in the order in which they merge. The last is its own, even if no file has it yet. */
function layersOf({ project: { tree }, contracts }: Suite): Map<string, Layer[]> {
  const defaults = readDefaults(tree);
  const layers = new Map<string, Layer>();
  const stacks = new Map<string, Layer[]>();
  for (const [file, [first]] of groupBy(contracts, ({ file }) => file)) {
    const own = parseYamlFile('contract', file, tree.read(file) as Buffer);
    for (const { path, layers: parts } of stacksOf(first?.groups[0] ?? first?.name ?? '', own)) {
      const name = path.join('.');
      const places = parts.map(({ at = [] }) => at);
      const [command = []] = places.filter(([key]) => key === 'commands');
      // A command takes a variant from its file, and may add to it.
      if (command.length > 0 && places.at(-1)?.[0] === 'variants') places.push([...command, ...(places.at(-1) ?? [])]);
      const stack = [
        ...(defaults ? [{ file: defaults.file, at: [], isDefaults: true }] : []),
        ...places.map((at) => ({ file, at })),
      ].map((place) => {
        const id = canonicalJson(place);
        const layer = layers.get(id) ?? { ...place, users: [] };
        layers.set(id, layer);
        layer.users.push(name);
        return layer;
      });
      stacks.set(name, stack);
    }
  }
  return stacks;
}
