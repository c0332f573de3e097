import type { Contract } from '../model/contract.js';
import { isObject, mapChildren, type Value } from '../model/value.js';
import type { Workload } from '../project/workloads.js';
import type { BaseCase, BaseContract } from './baseline.js';

/**
 * A new workload keeps the baseline of the one that it was `renamedFrom`. If the baseline has its own copies of the
 * workloads, so does one that takes the place of another: dropping and adding hides no more than an edit would.
 */
export function followWorkloads(
  base: BaseContract,
  working: Contract,
  renamedFrom: (workload: string) => string | undefined,
  hasCopies: boolean,
): BaseContract {
  const { contract } = base;
  const dropped = contract?.workloads.filter((name) => !working.workloads.includes(name)) ?? [];
  if (!contract || dropped.length === 0) return base;
  const added = working.workloads.filter((name) => !contract.workloads.includes(name));
  const formerNames = new Map(added.map((name) => [name, dropped.find((old) => old === renamedFrom(name))]));
  const renames = new Map([...formerNames].flatMap(([name, old]) => (old ? [[old, name] as const] : [])));
  const replaced = hasCopies ? dropped.filter((name) => !renames.has(name)) : [];
  const newcomers = added.filter((name) => !formerNames.get(name));

  const caseAs = async (former: string, workload: Workload): Promise<BaseCase> => ({
    ...(await base.caseOf({ ...workload, name: former })),
    former: {
      name: former,
      contract: withWorkloadNames(contract, new Map([...renames, [former, workload.name]])),
      isReplaced: !renames.has(former),
    },
  });
  return {
    ...base,
    contract: withWorkloadNames(contract, renames),
    async caseOf(workload) {
      const former = formerNames.get(workload.name);
      if (former) return caseAs(former, workload);
      const position = newcomers.indexOf(workload.name);
      const found = position < 0 ? [] : await Promise.all(replaced.map((name) => caseAs(name, workload)));
      return found.find(({ state }) => state === 'comparable') ?? found[position] ?? base.caseOf(workload);
    },
  };
}

/** The contract as it would be written with the workloads' new names. */
function withWorkloadNames(contract: Contract, renames: ReadonlyMap<string, string>): Contract {
  const renamed = (name: string): string => renames.get(name) ?? name;
  const inLimit = <T>(limit: T): T =>
    isObject(limit)
      ? (Object.fromEntries(Object.entries(limit).map(([name, value]) => [renamed(name), value])) as T)
      : limit;
  const inOutput = <T extends Partial<Pick<Contract, 'require' | 'budget'>>>(output: T): T => ({
    ...output,
    ...(output.require && {
      require: output.require.map((entry) =>
        typeof entry === 'object' && 'workloads' in entry
          ? { ...entry, workloads: entry.workloads?.map(renamed) }
          : entry,
      ),
    }),
    ...(output.budget && {
      budget: mapChildren(output.budget as Value, (limits, key) =>
        key === 'each' ? limits : mapChildren(limits, inLimit),
      ),
    }),
  });
  return {
    ...inOutput(contract),
    workloads: contract.workloads.map(renamed),
    exit: inLimit(contract.exit),
    ...(contract.stderr && { stderr: inOutput(contract.stderr) }),
    files: Object.fromEntries(Object.entries(contract.files).map(([path, output]) => [path, inOutput(output)])),
  };
}
