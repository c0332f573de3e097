import { formatOf } from '../../formats/document.js';
import { placeOf } from '../../judge/rate.js';
import type { Contract } from '../../model/contract.js';
import { PROMISE_KEYS } from '../../model/contract.js';
import type { Rated } from '../../model/draft.js';
import { contractWeakened } from '../../rules/contract-weakened.js';
import { RULES } from '../../rules/shared/registry.js';
import { severityOf } from '../../rules/shared/rule.js';
import { findingsOn, type RecordedCase, withoutBudget } from './recorded-case.js';
import type { Control } from './result.js';

function passing(name: Control['name'], subject: string, findings: Rated[], next: string): Control {
  const finding = findings.find(({ severity }) => severity !== 'note');
  if (!finding) return { name, subject, ok: true };
  const message = `The ${name} output does not pass: ${finding.rule} at ${placeOf(finding)}. ${finding.message} ${next}`;
  return { name, subject, ok: false, message };
}

/** A contract that fails everything would catch all damage. */
export async function untouchedControl(contract: Contract, recorded: RecordedCase): Promise<Control> {
  const findings = await findingsOn(contract, recorded, recorded.snapshot);
  const next = 'So this case has no score. Correct the contract, or record it anew with `contract update`.';
  return passing('untouched', recorded.id, findings, next);
}

export async function reformattedControl(contract: Contract, recorded: RecordedCase): Promise<Control> {
  const { stdout, exit, outputs } = recorded.snapshot;
  const candidate = { stdout: reformatted(stdout, contract), exit, outputs };
  const findings = await findingsOn(withoutBudget(contract), recorded, candidate);
  return passing('reformatted', recorded.id, findings, 'Loosen the promise that depends on whitespace.');
}

/** The same content with other whitespace and other line ends. */
function reformatted(stdout: string, contract: Contract): string {
  const compact = formatOf(contract).compact?.(stdout);
  if (compact === undefined)
    return stdout.includes('\r\n') ? stdout.replaceAll('\r\n', '\n') : stdout.replaceAll('\n', '\r\n');
  return compact === stdout.trim() ? ` ${compact.replaceAll('\n', ' \r\n')}\r\n` : compact;
}

/** Drops each sort of promise in turn, and turns a rule off. */
export function weakenedControl(name: string, contract: Contract): Control {
  const rule = RULES.find((other) => !other.isFixed && !other.mildest && severityOf(other, contract) !== 'off')?.id;
  const edits: Partial<Contract>[] = [
    ...PROMISE_KEYS.filter((key) => contract[key].length > 0).map((key) => ({ [key]: [] })),
    ...(rule ? [{ rules: { ...contract.rules, [rule]: 'off' } }] : []),
  ];
  const facts = { before: contract, rules: RULES, hidingMasks: new Set<string>(), editedWorkloads: new Set<string>() };
  const missed = edits.find((edit) => contractWeakened({ ...facts, after: { ...contract, ...edit } }).length === 0);
  if (!missed) return { name: 'weakened', subject: name, ok: true };
  const message = `Weakening \`${Object.keys(missed)[0]}\` does not fail, so it protects nothing. Check its entries.`;
  return { name: 'weakened', subject: name, ok: false, message };
}
