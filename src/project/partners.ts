import { agreementsOf, promiseId } from '../model/contract.js';
import { guardedOutputs, outputPromise } from '../model/outputs.js';
import { InvalidInput } from '../model/problem.js';
import type { LoadedContract } from './contracts.js';
import { suggest } from './validate.js';

/**
 * The contract that a `sameIn` of `own` names. Within a file, the parts of the name that the two share may be left
 * out: from `tasks.ls.json`, `list` is `tasks.list.json` and `text` is `tasks.ls.text`.
 */
export function partnerOf(
  own: Pick<LoadedContract, 'name' | 'groups'>,
  name: string,
  contracts: readonly LoadedContract[],
): LoadedContract | undefined {
  const variant = own.name.slice(own.groups.at(-1)?.length ?? own.name.length);
  const spellings = ['', ...own.groups.map((group) => `${group}.`)].flatMap((start) => [
    start + name,
    start + name + variant,
  ]);
  const named = (nameOf: (other: LoadedContract) => string | undefined) =>
    spellings.flatMap((spelling) => contracts.find((other) => nameOf(other) === spelling) ?? [])[0];
  return named((other) => other.name) ?? named((other) => other.contract.renamedFrom);
}

/** Each `sameIn` of a contract, of its stderr and of its files. Without a workload, those of all. */
export function agreementsIn(contract: LoadedContract['contract'], workload?: string) {
  return [{ key: undefined, contract }, ...guardedOutputs(contract)].flatMap(({ key, contract: own }) =>
    agreementsOf(own, workload).map((agreement) => ({ agreement, key })),
  );
}

/** The contracts that `own` is compared with on a workload, by their names as it writes them. */
export function checkedPartners(
  own: LoadedContract,
  workload: string,
  contracts: readonly LoadedContract[],
): Map<string, LoadedContract> {
  const entries = agreementsIn(own.contract, workload).map(({ agreement, key }) => {
    const { sameIn } = agreement;
    const promise = promiseId('require', agreement);
    const fault = (message: string): InvalidInput =>
      new InvalidInput(message.trim(), own.lines.get(key === undefined ? promise : outputPromise(key, promise)));
    const partner = partnerOf(own, sameIn, contracts);
    const names = contracts.map(({ name }) => name);
    if (!partner) throw fault(`\`sameIn\` names no contract: ${sameIn}. ${suggest(sameIn, names)}`);
    // A promise that several contracts share may well name one of them.
    const isShared = contracts.some(
      ({ name, file, lines }) => name !== own.name && file === own.file && lines.has(promise),
    );
    if (partner.name === own.name && key === undefined && !isShared)
      throw fault('`sameIn` names this contract itself. Name another, or compare two places with `sameAs`.');
    if (!partner.contract.workloads.includes(workload))
      throw fault(`${partner.name} does not run on ${workload}. Add it there, or give this entry \`workloads\`.`);
    return [sameIn, partner] as const;
  });
  return new Map(entries);
}
