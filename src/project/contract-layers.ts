import type { Step } from '../model/location.js';
import type { ContractLayer } from '../model/schemas/contract.js';
import type { YamlFile } from './yaml-file.js';

/** A contract file, or the part of one that a command, a variant, a step or an output takes up. */
export type ContractFile = YamlFile<ContractLayer> & { at?: Step[] };

/** One of the contracts that a file stands for. */
export interface Stack {
  /** The file's name, then the command's or step's, then the variant's. */
  path: string[];
  /** In the order in which they merge. */
  layers: ContractFile[];
  isStep: boolean;
}

type Level = 'defaults' | 'file' | 'commands' | 'steps' | 'variants';

/** The keys that cannot stand everywhere, with the levels at which they can. */
const PLACES: [keys: (keyof ContractLayer)[], levels: Level[], advice: string][] = [
  [['commands', 'steps'], ['file'], 'It belongs at the top of a contract file.'],
  [['variants'], ['file', 'commands', 'steps'], 'It belongs to a contract file, a command or a step.'],
  [['save'], ['steps'], 'It belongs to an entry of `steps`, whose later entries use the value.'],
];
const SESSION_KEYS = ['workloads', 'fixedPath'] as const;

export function layerAt({ file, content, lineOf, faultAt, at: outer = [] }: ContractFile, at: Step[]): ContractFile {
  return {
    file,
    at: [...outer, ...at],
    content: at.reduce((node, step) => (node as Record<Step, ContractLayer>)[step] ?? {}, content),
    lineOf: (below) => lineOf([...at, ...below]),
    faultAt: (below, message) => faultAt([...at, ...below], message),
  };
}

export function checkPlaces(layer: ContractFile, level: Level): ContractFile {
  for (const [keys, levels, advice] of PLACES) {
    const key = keys.find((each) => each in layer.content);
    if (key && !levels.includes(level)) throw layer.faultAt([key], `\`${key}\` cannot stand here. ${advice}`);
  }
  return layer;
}

function entriesOf(layer: ContractFile, key: 'commands' | 'steps' | 'variants'): [string, ContractFile][] {
  return Object.entries(layer.content[key] || {})
    .filter(([, content]) => content !== false)
    .map(([name]) => [name, checkPlaces(layerAt(layer, [key, name]), key)]);
}

/** Each command in each of its variants, then the steps in their order. */
export function stacksOf(name: string, file: ContractFile): Stack[] {
  const { commands, steps, variants } = checkPlaces(file, 'file').content;
  if (steps && variants && !commands)
    throw file.faultAt(['variants'], "A file's `variants` multiply its `commands`. Give a step variants of its own.");
  if (!commands && !steps) return inVariants({ path: [name], layers: [file], isStep: false }, [file]);
  const numbered = Object.keys(steps ?? {}).find((step) => /^\d+$/.test(step));
  if (numbered) throw file.faultAt(['steps', numbered], `A step cannot be named by a number. Name it step${numbered}.`);

  const session = entriesOf(file, 'steps').flatMap(([step, layer]) =>
    inVariants({ path: [name, step], layers: [file, layer], isStep: true }, [layer]),
  );
  for (const layer of session.flatMap(({ layers }) => layers.slice(1))) {
    const key = SESSION_KEYS.find((each) => each in layer.content);
    if (key)
      throw layer.faultAt([key], `All steps run in one copy of a workload. Move \`${key}\` to the top of the file.`);
  }
  const calls = entriesOf(file, 'commands').flatMap(([command, layer]) =>
    inVariants({ path: [name, command], layers: [file, layer], isStep: false }, [file, layer]),
  );
  return [...calls, ...session];
}

/** The variants of `holders` merge by name. The last holder has the last word on which there are. */
function inVariants(stack: Stack, holders: ContractFile[]): Stack[] {
  const own = holders.at(-1)?.content.variants;
  const entries = holders.flatMap((holder) => entriesOf(holder, 'variants'));
  const names = [...new Set(entries.map(([name]) => name))].filter((name) => own !== false && own?.[name] !== false);
  if (names.length === 0) return [stack];
  return names.map((name) => ({
    ...stack,
    path: [...stack.path, name],
    layers: [...stack.layers, ...entries.filter(([other]) => other === name).map(([, layer]) => layer)],
  }));
}

/**
 * An old name that is given for a whole file, or a whole command, stands for the start of each contract's.
 * That of a variant which several commands share stands for the end.
 */
export function oldNameOf({ path, layers }: Stack): string | undefined {
  const depth = layers.findLastIndex(({ content }) => content.renamedFrom !== undefined);
  const { at = [], content } = layers[depth] ?? {};
  if (!content) return undefined;
  const isSharedVariant = at[0] === 'variants' && Object.keys(layers[0]?.content.commands ?? {}).length > 1;
  if (!isSharedVariant) return [content.renamedFrom, ...path.slice(depth + 1)].join('.');
  const command = { path: path.slice(0, 2), layers: layers.slice(0, 2), isStep: false };
  return `${oldNameOf(command) ?? command.path.join('.')}.${content.renamedFrom}`;
}
