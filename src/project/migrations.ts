import { destinationOf } from '../judge/waivers/destination.js';
import { subjectOfLabel } from '../model/contract.js';
import type { RuleId } from '../model/rule.js';
import type { Allowance, Migration } from '../model/schemas/migration.js';
import { collapseWhitespace } from '../model/wording.js';
import { isWaivable, ruleOf } from '../rules/shared/registry.js';
import type { Rule } from '../rules/shared/rule.js';
import { checkSelector } from './check-contract.js';
import { type FileSource, type NamedFile, readNamedFile, type Tree, yamlFilesIn } from './tree.js';
import { parseYamlFile } from './yaml-file.js';

export const MIGRATIONS = 'contracts/migrations';

/** The field that makes an entry as specific as the findings of its rule. */
function identifyingField(rule: RuleId): Exclude<Rule['waivedBy'], 'rule' | 'never'> | undefined {
  const { waivedBy } = ruleOf(rule);
  return waivedBy === 'rule' || waivedBy === 'never' ? undefined : waivedBy;
}

export function migrationFiles(tree: Tree): NamedFile[] {
  return yamlFilesIn(tree, MIGRATIONS);
}

/** The migrations that `base` has, under the names that they have there or, if only renamed, in `working`. */
export function spentMigrations(base: Tree, working: Tree): Set<string> {
  const wordsIn = (tree: Tree, { file }: NamedFile): string => collapseWhitespace(tree.read(file)?.toString() ?? '');
  const [old, current] = [migrationFiles(base), migrationFiles(working)];
  const deleted = old
    .filter(({ name }) => !current.some((kept) => kept.name === name))
    .map((named) => wordsIn(base, named));
  const renamed = deleted.length === 0 ? [] : current.filter((named) => deleted.includes(wordsIn(working, named)));
  return new Set([...old, ...renamed].map(({ name }) => name));
}

export function loadMigration(tree: FileSource, named: NamedFile): Migration {
  const file = parseYamlFile('migration', named.file, readNamedFile(tree, named));
  for (const [index, entry] of file.content.allow.entries()) {
    const at = ['allow', index];
    const fault =
      (entry.cases ?? file.content.cases)
        ? faultOf(entry)
        : 'This entry names no cases. Add `cases`, to it or to the file.';
    if (fault) throw file.faultAt(at, fault);
    const isLabel = typeof entry.path === 'string' && subjectOfLabel(entry.path) !== entry.path;
    if (!isLabel) checkSelector(file, at, entry.path);
    checkSelector(file, at, destinationOf(entry).path);
  }
  const lines = file.content.allow.map((_, index) => file.lineOf(['allow', index]));
  const cases = file.content.cases ?? [...new Set(file.content.allow.flatMap((entry) => entry.cases ?? []))];
  return { ...file.content, cases, id: named.name, file: named.file, lines };
}

function faultOf(entry: Allowance): string | undefined {
  const needed = identifyingField(entry.rule);
  if (needed && entry[needed] === undefined) {
    return `An entry for ${entry.rule} must be as specific as the finding: add \`${needed}\`. \`contract migrate\` writes it for you.`;
  }
  if (!isWaivable(entry.rule)) return undefined;
  const fits = (field: string): boolean =>
    field === needed ||
    (field === 'id' && ruleOf(entry.rule).limit === 'budget.perUnit') ||
    (['upTo', 'promise'].includes(field) && needed === 'key');
  const misplaced = (['span', 'id', 'key', 'promise', 'upTo'] as const).find(
    (field) => entry[field] !== undefined && !fits(field),
  );
  return misplaced && `\`${misplaced}\` has no meaning for ${entry.rule}. Remove it.`;
}
