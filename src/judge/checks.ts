import type { Draft, Violation } from '../model/draft.js';
import { RULES } from '../rules/shared/registry.js';
import type { Checks } from '../rules/shared/rule.js';

/** Runs every rule's check of one kind, and gives what each finds its rule's id. */
export async function runChecks<When extends keyof Checks>(
  when: When,
  ...input: Parameters<Checks[When]>
): Promise<Draft[]> {
  const drafts: Draft[] = [];
  for (const rule of RULES) {
    const check = rule[when] as ((...given: typeof input) => Violation[] | Promise<Violation[]>) | undefined;
    for (const violation of check ? await check(...input) : []) drafts.push({ rule: rule.id, ...violation });
  }
  return drafts;
}
