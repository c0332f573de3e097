import picomatch from 'picomatch/posix.js';
import { type Contract, detailKey, detailReading, withDefaults } from './contract.js';
import type { Draft } from './draft.js';
import { memoize } from './memo.js';
import type { WrittenOutput } from './schemas/contract.js';

export const STDOUT = 'stdout';
export const STDERR = 'stderr';

/** An output of a run other than its stdout. */
export interface NamedOutput {
  /** Its key in a snapshot's `outputs`. */
  name: string;
  /** How it is read, masked and judged. */
  contract: Contract;
}

/** `stderr`, or an entry of `files`. */
export interface GuardedOutput {
  /** `stderr`, or a path or a glob. */
  key: string;
  contract: Contract;
  /** Whether `key` stands for one output, which every run must give. */
  isSingle: boolean;
  matches(name: string): boolean;
}

/** One for each projection, in their order. */
export function detailOutputs(contract: Contract): NamedOutput[] {
  const { cli, exit, volatile, redact, tokenizer } = contract;
  return memoize(contract, 'details', () =>
    contract.projections.map((projection) => ({
      name: detailKey(projection),
      contract: withDefaults({ cli, exit, volatile, redact, tokenizer, ...detailReading(projection, contract) }),
    })),
  );
}

/** What golden files and `history` call the detail output of a contract's projection. */
export const detailLabel = (index: number): string => `detail${index === 0 ? '' : index + 1}`;

export function guardedOutputs(contract: Contract): GuardedOutput[] {
  return memoize(contract, 'guarded', () => {
    const entries = Object.entries({ ...(contract.stderr && { [STDERR]: contract.stderr }), ...contract.files });
    return entries.map(([key, written]) => {
      const glob = key.replace(/(?<!^)\{home\}|\{(?!home\})[\w.-]+\}/g, '*').replace('{home}', '\\{home\\}');
      const isMatch = picomatch(glob, { dot: true });
      const isFile = (name: string): boolean =>
        name !== STDERR && name.startsWith('{home}') === key.startsWith('{home}');
      return {
        key,
        contract: outputContract(contract, written),
        isSingle: !/[*?]|\{[^}]*,/.test(key),
        matches: (name) => name === key || (key !== STDERR && isFile(name) && !name.startsWith('/') && isMatch(name)),
      };
    });
  });
}

/** An output has its own promises and masks. What is secret, and how strict the gate is, it takes from its command. */
function outputContract(command: Contract, own: WrittenOutput): Contract {
  const { cli, workloads, tokenizer, reader, redact, rules } = command;
  return withDefaults({
    cli,
    workloads,
    tokenizer,
    reader,
    ...own,
    redact: [...new Set([...redact, ...(own.redact ?? [])])],
    rules: { ...rules, ...own.rules },
  });
}

/** Those of `names` that the contract guards as stderr or as a file. */
export function guardedAmong(contract: Contract, names: Iterable<string>): NamedOutput[] {
  return [...new Set(names)].sort().flatMap((name) => {
    const matching = guardedOutputs(contract).filter(({ matches }) => matches(name));
    const guarded = matching.find(({ key }) => key === name) ?? matching[0];
    return guarded ? { name, contract: guarded.contract } : [];
  });
}

/** The entry of `contract` that guards all that `key` did: the same one, or a wider glob. */
export function successorOf(key: string, contract: Contract): GuardedOutput | undefined {
  const outputs = guardedOutputs(contract);
  // No glob names this character, so one that matches it there matches any name.
  const examples = ['\u{e000}\u{e000}', '\u{e000}'].map((any, index) =>
    key.replaceAll('**', index === 0 ? `${any}/${any}/${any}` : any).replace(/[*?]/g, any),
  );
  const isWider = ({ isSingle, matches }: GuardedOutput): boolean => !isSingle && examples.every(matches);
  return outputs.find((other) => other.key === key) ?? outputs.find(isWider);
}

/** The patterns that hide secrets in one output; in stdout, without a name. */
export function redactionsOf(contract: Contract, name?: string): string[] {
  const own = guardedOutputs(contract).filter(({ matches }) => name !== undefined && matches(name));
  return [...new Set([contract, ...own.map((output) => output.contract)].flatMap(({ redact }) => redact))];
}

/** Names a promise of `stderr` or of a file among those of the whole contract; the output itself, without one. */
export function outputPromise(key: string, promise = ''): string {
  return `${key}: ${promise}`;
}

/** A finding about the output `name`, which the contract guards under `key`. */
export function aboutOutput<D extends Draft & { dropped?: string }>(draft: D, key: string, name = key): D {
  return {
    ...draft,
    output: name,
    promise: outputPromise(key, draft.promise),
    retires: draft.retires?.map((promise) => outputPromise(key, promise)),
    ...(draft.dropped !== undefined && { dropped: outputPromise(key, draft.dropped) }),
  };
}
