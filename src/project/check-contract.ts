import { compileSelector } from '../compare/select.js';
import { FORMATS, formatOf, HELP_PAGE, isStructured } from '../formats/document.js';
import type { RequiredSubject } from '../model/contract.js';
import { type Contract, isAbsence, limitFor, SELECTOR_KEYS, subjectOf } from '../model/contract.js';
import type { Step } from '../model/location.js';
import { InvalidInput } from '../model/problem.js';
import type { Projection } from '../model/schemas/contract.js';
import { namedMetrics } from '../model/sizes.js';
import { listed } from '../model/wording.js';
import type { ContractFile } from './contract-layers.js';
import { suggest } from './validate.js';
import { BUILT_IN_PLACEHOLDERS } from './workloads.js';
import type { YamlFile } from './yaml-file.js';

/** Throws if a selector does not compile or, given a `format`, could never match in it. */
export function checkSelector(
  file: YamlFile<unknown>,
  at: Step[],
  selector: RequiredSubject | undefined,
  format?: string,
): void {
  try {
    if (selector !== undefined) compileSelector(selector);
  } catch (error) {
    throw error instanceof InvalidInput ? file.faultAt(at, error.message) : error;
  }
  if (!format || !selector) return;
  if (!isStructured({ format }) && typeof selector === 'string' && selector !== '$') {
    throw file.faultAt(
      at,
      `The JSONPath ${selector} cannot select in ${format}. Use "$", {section: Heading} or {pattern: regex}.`,
    );
  }
  if (isStructured({ format }) && typeof selector === 'object' && 'section' in selector) {
    throw file.faultAt(at, `A section cannot be selected in ${format}. Use a JSONPath or {pattern: regex}.`);
  }
}

/** How many contracts a layer is part of. */
export interface LayerScope {
  isShared: boolean;
  /** All that those contracts run on. `_defaults.yaml` may name any. */
  workloads?: string[];
}

/** What a schema cannot say about one layer's share of `contract`. */
export function checkContractFile(file: ContractFile, contract: Contract, { isShared, workloads }: LayerScope): void {
  const { content } = file;
  const { format } = contract;
  for (const key of [...SELECTOR_KEYS, 'volatile'] as const) {
    const needed = isShared && key === 'volatile' ? undefined : format;
    for (const [index, selector] of (content[key] ?? []).entries()) checkSelector(file, [key, index], selector, needed);
  }
  for (const key of ['header', 'delimiter'] as const) {
    if (isShared || content[key] === undefined || formatOf(contract).takes?.includes(key)) continue;
    const takers = FORMATS.filter(({ takes }) => takes?.includes(key)).map(({ name }) => name);
    throw file.faultAt([key], `\`${key}\` is for ${listed(takers)}, not for ${format}. Remove it.`);
  }
  for (const [path, inner] of Object.entries(content.decode ?? {})) {
    checkSelector(file, ['decode', path], path);
    if (isStructured({ format: inner }) && (isShared || isStructured(contract))) continue;
    const free = isStructured(contract) ? inner : format;
    throw file.faultAt(
      ['decode', path],
      `\`decode\` needs formats with paths, and ${free} has none. Remove the entry.`,
    );
  }
  for (const [index, pattern] of (content.redact ?? []).entries()) checkSelector(file, ['redact', index], { pattern });
  for (const path of Object.keys(content.identity ?? {}))
    checkSelector(file, ['identity', path], path, isShared ? undefined : format);
  if (content.schema !== undefined && !isStructured({ format })) {
    throw file.faultAt(['schema'], `A schema cannot apply to ${format}. Remove it, or set \`format: json\`.`);
  }

  if (content.workloads?.some((name) => name.toLowerCase() === 'contract.lock')) {
    throw file.faultAt(
      ['workloads'],
      "The golden file of a workload named contract.lock would be the lock's. Rename the workload.",
    );
  }

  const checkWorkload = (at: Step[], name: string): void => {
    if (!workloads || [...workloads, ...contract.workloads].includes(name)) return;
    throw file.faultAt(at, `This contract has no workload ${name}. ${suggest(name, contract.workloads)}`);
  };
  for (const [index, requirement] of (content.require ?? []).entries()) {
    const at = ['require', index];
    checkSelector(file, at, subjectOf(requirement), format);
    if (typeof requirement === 'string') continue;
    if (
      isAbsence(requirement) &&
      Object.keys(requirement).some((key) => !['path', 'absent', 'workloads'].includes(key))
    )
      throw file.faultAt(at, 'What is `absent` has no value to compare. Keep `absent` or the comparison.');
    if ('sameAs' in requirement) checkSelector(file, at, requirement.sameAs, format);
    if ('as' in requirement && !('sameIn' in requirement))
      throw file.faultAt(at, "`as` is a path in another contract's output. Name that contract with `sameIn`.");
    if ('as' in requirement) checkSelector(file, at, requirement.as);
    if ('workloads' in requirement) for (const name of requirement.workloads ?? []) checkWorkload(at, name);
  }
  for (const [index, { id, in: place, anyOf }] of (content.obligations ?? []).entries()) {
    const at = ['obligations', index];
    checkSelector(file, at, place, format);
    for (const entry of anyOf) if (typeof entry === 'object') checkSelector(file, at, entry);
    if (contract.obligations.filter((other) => other.id === id).length > 1)
      throw file.faultAt(at, `Two obligations have the id ${id}. Rename one.`);
  }
  for (const [index, projection] of (content.projections ?? []).entries())
    checkProjection(file, ['projections', index], projection, format);

  if (content.inputSchemas?.length && !isStructured({ format }))
    throw file.faultAt(
      ['inputSchemas'],
      `A schema cannot be selected in ${format}. Remove it, or set \`format: json\`.`,
    );
  for (const [path, limits] of Object.entries(content.budget?.each ?? {})) {
    checkSelector(file, ['budget', 'each', path], path, format);
    if (namedMetrics(limits).length === 0)
      throw file.faultAt(['budget', 'each', path], 'This names no limit. Add one, such as `tokens: 300`.');
  }
  if (content.inventory && format !== HELP_PAGE.format)
    throw file.faultAt(['inventory'], `\`inventory\` needs a help page, not ${format}. Set \`format: help\`.`);
  if (typeof content.exit === 'object' && typeof contract.exit === 'object') {
    for (const name of Object.keys(content.exit)) checkWorkload(['exit'], name);
    const unnamed = contract.workloads.filter((name) => limitFor(contract.exit, name) === undefined);
    if (unnamed.length > 0)
      throw file.faultAt(['exit'], `A map of exit codes must name every workload. Add ${listed(unnamed)}.`);
  }
  for (const [name, selector] of Object.entries(content.save ?? {})) {
    checkSelector(file, ['save', name], selector, format);
    if (BUILT_IN_PLACEHOLDERS.includes(name))
      throw file.faultAt(['save', name], `{${name}} is built in. Give the value another name.`);
  }

  for (const section of ['max', 'growth', 'hard'] as const) {
    const [limits, merged] = [content.budget?.[section], contract.budget[section]];
    if (typeof limits !== 'object' || typeof merged !== 'object') continue;
    if (section === 'hard' && namedMetrics(merged).length === 0)
      throw file.faultAt(['budget', section], '`budget.hard` names no limit. Add one, such as `bytes: 30000`.');
    for (const [metric, limit] of namedMetrics(limits)) {
      const [at, whole] = [['budget', section, metric], merged[metric]];
      if (typeof limit === 'number' || typeof whole !== 'object') continue;
      for (const name of Object.keys(limit)) checkWorkload(at, name);
      const unnamed = contract.workloads.filter((name) => whole[name] === undefined);
      if (unnamed.length > 0)
        throw file.faultAt(at, `A map of limits must name every workload. Add ${listed(unnamed)}.`);
    }
  }
}

function checkProjection(file: ContractFile, at: Step[], projection: Projection, format: string): void {
  const { items, total, returned, omitted, reaches = [], detail } = projection;
  if ([detail.append, detail.args, detail.from].filter((way) => way !== undefined).length !== 1) {
    throw file.faultAt([...at, 'detail'], '`detail` needs exactly one of `append`, `args` and `from`. Keep one.');
  }
  if (!items && (reaches.length === 0 || total || returned || omitted || detail.items)) {
    throw file.faultAt(at, 'This projection has no `items`. Name the bounded list, or use `reaches` alone.');
  }
  for (const selector of [items, total, returned, omitted, detail.from]) checkSelector(file, at, selector, format);
  checkSelector(file, [...at, 'detail'], detail.items ?? items, detail.format ?? format);
  for (const target of reaches) checkSelector(file, [...at, 'reaches'], target, detail.format ? undefined : format);
}
