/** The parts of a case id, `<contract>/<workload>`. A contract's name alone has no workload. */
export function parseCaseId(id: string): { contract: string; workload?: string } {
  const [contract = '', workload] = id.split('/');
  return { contract, workload };
}

export const contractNameOf = (id: string): string => parseCaseId(id).contract;
