import { Document, isCollection, isScalar, visit } from 'yaml';
import type { Contract, RequiredSubject } from '../../model/contract.js';
import { isRequiredText } from '../../model/contract.js';
import type { Rated } from '../../model/draft.js';
import type { RuleId } from '../../model/rule.js';
import type { Projection, Selector } from '../../model/schemas/contract.js';
import { collapseWhitespace } from '../../model/wording.js';
import { ruleOf } from '../../rules/shared/registry.js';
import type { CaseDamage } from './damage/case.js';
import type { DamageKind } from './damage/damage.js';
import type { Probe } from './probes.js';

/** One addition to a contract. */
export type Fix = Partial<
  Pick<Contract, 'require' | 'digests' | 'facts' | 'forms' | 'instructions' | 'obligations' | 'projections' | 'rules'>
>;

const MOST_NAMED_LINES = 8;
const GUARDS: Partial<Record<DamageKind, keyof Fix>> = {
  'change-digest': 'digests',
  'drop-fact': 'facts',
  'change-form': 'forms',
};

const isSelector = (subject: RequiredSubject): subject is Selector => !isRequiredText(subject);

/** What might stop `damage`, best first. `findings` are what the gate said about it. */
export function candidateFixes(
  damage: CaseDamage,
  probe: Probe,
  contract: Contract,
  findings: readonly Rated[],
): Fix[] {
  const lowered = (Object.keys(contract.rules) as RuleId[]).filter(
    (rule) => ruleOf(rule).severity === 'fail' && contract.rules[rule] !== 'fail',
  );
  const reviewed = new Set(findings.filter(({ severity }) => severity === 'review').map(({ rule }) => rule));
  const promises =
    damage.detailOf && !damage.isInItem
      ? reachesFor(damage, damage.detailOf, probe)
      : promisesAgainst(damage, contract);
  const raise = (rule: RuleId): Fix => ({ rules: { [rule]: 'fail' } });
  return [...lowered.map(raise), ...promises, ...[...reviewed].map(raise)];
}

/** An entry under `projections` with the same detail command, which adds to the one that is there. */
function reachesFor(damage: CaseDamage, { detail: { items: _, ...detail } }: Projection, probe: Probe): Fix[] {
  const choices: RequiredSubject[][] = damage.subjects().map((subject) => [subject]);
  // One match satisfies a pattern under `reaches`, so lines that are alike are named one by one.
  const lines = [...new Set(probe.map((copy) => collapseWhitespace(copy.damage.hit)))].sort();
  if (!damage.location && lines.length <= MOST_NAMED_LINES) choices.push(lines.map((text) => ({ text })));
  return choices.map((reaches) => ({ projections: [{ reaches, detail }] }));
}

function promisesAgainst(damage: CaseDamage, contract: Contract): Fix[] {
  const { kind, sentence } = damage;
  const subjects = damage.subjects();
  const selectors = subjects.filter(isSelector);
  const key = GUARDS[kind];
  if (key) return selectors.map((selector) => ({ [key]: [selector] }));
  if (sentence === undefined) return subjects.map((subject) => ({ require: [subject] }));
  const [place = '$'] = selectors;
  const id = obligationId(sentence, contract);
  return [
    ...selectors.slice(0, 2).map((selector) => ({ instructions: [selector] })),
    { obligations: [{ id, ...(place !== '$' && { in: place }), anyOf: [sentence] }] },
    { require: [{ text: sentence }] },
  ];
}

function obligationId(sentence: string, { obligations }: Contract): string {
  const id = (sentence.toLowerCase().match(/[a-z\d]+/g) ?? ['obligation']).slice(0, 4).join('-');
  return obligations.some((obligation) => obligation.id === id) ? `${id}-${obligations.length + 1}` : id;
}

/** The same requirement for some workloads only. No other promise can be narrowed so. */
export function onlyFor({ require: [subject] = [] }: Fix, workloads: string[]): Fix | undefined {
  if (subject === undefined) return undefined;
  const isText = typeof subject === 'object' && 'text' in subject;
  return { require: [isText ? { text: subject.text, workloads } : { path: subject as Selector, workloads }] };
}

export function withFix(contract: Contract, fix: Fix): Contract {
  return {
    ...contract,
    require: [...contract.require, ...(fix.require ?? [])],
    digests: [...contract.digests, ...(fix.digests ?? [])],
    facts: [...contract.facts, ...(fix.facts ?? [])],
    forms: [...contract.forms, ...(fix.forms ?? [])],
    instructions: [...contract.instructions, ...(fix.instructions ?? [])],
    obligations: [...contract.obligations, ...(fix.obligations ?? [])],
    projections: [...contract.projections, ...(fix.projections ?? [])],
    rules: { ...contract.rules, ...fix.rules },
  };
}

/** The fix as one line of YAML, quoted the way contracts are. */
export function lineOf(fix: Fix): string {
  const document = new Document(fix, { aliasDuplicateObjects: false });
  visit(document, (_, node) => {
    if (isCollection(node) && node !== document.contents) node.flow = true;
    if (!isScalar(node) || typeof node.value !== 'string') return;
    if (/[^\x20-\x7e]|##\[/.test(node.value)) node.type = 'QUOTE_DOUBLE';
    else if (node.value.includes('\\')) node.type = 'QUOTE_SINGLE';
    else if (node.value.startsWith('$')) node.type = 'QUOTE_DOUBLE';
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true }).trim();
}
