import { selectsCase } from '../../judge/waive.js';
import { contractNameOf, parseCaseId } from '../../model/case-id.js';
import { groupBy } from '../../model/group.js';
import { InvalidInput } from '../../model/problem.js';
import type { Finding } from '../../model/schemas/report.js';
import { canonicalJson } from '../../model/value.js';
import type { Conclusion } from '../../pipeline/conclude.js';
import type { Failure } from '../../pipeline/conclude-contract.js';
import type { Plan } from '../../pipeline/plan.js';
import type { FileChanges } from '../../project/tree.js';
import { inline } from '../../project/yaml-inline.js';
import { type Story, storiesOf } from '../../render/report/stories.js';
import { raisesBudget } from '../../rules/justification-missing.js';
import { isEditRule, ruleOf } from '../../rules/shared/registry.js';
import { type ContractEdit, ContractEditor } from './contract-editor.js';
import { type Acceptance, migrationFileFor, migrationTexts, withJustification, withoutUnused } from './migrations.js';
import { exceptionFor, repairsFor, silentContracts } from './repairs.js';
import type { Answer, Reviewer } from './reviewer.js';
import { maskOffers, rereading, type Samples } from './samples.js';

/** The same for a failure in every run. */
const idOf = ({ subject, finding }: Failure): string => canonicalJson([subject, finding.entry ?? finding.message]);

const shownAs = (
  subject: string,
  { rule, output, path = '$', message, before, after, item }: Partial<Finding>,
): string => canonicalJson([subject, rule, output, path, message, before, after, item]);

const isIncrease = ({ finding }: Failure): boolean => finding.entry !== undefined && raisesBudget(finding.entry);

/** It takes an edit of `inventory`, and no migration. */
const isUncovered = ({ finding }: Failure): boolean => finding.promise === 'inventory' && !finding.key;

const contractOf = ({ subject }: Failure): string => contractNameOf(subject);

/** What has been decided so far, and the files that follow from it. Nothing here writes to the disk. */
export class Staging {
  readonly notes: string[] = [];
  /** The contracts that an edit reaches. */
  readonly touched = new Set<string>();
  private readonly acceptances: Acceptance[] = [];
  private readonly contracts: FileChanges = new Map();
  /** The migrations that were there before, where they change. */
  private readonly pending: FileChanges = new Map();
  /** The disk's text of each of those files when it was first edited. */
  private readonly originals = new Map<string, string | undefined>();
  private readonly asked = new Set<string>();
  private readonly renames = new Map<string, NonNullable<Finding['renamed']>[]>();
  private original = new Set<string>();
  private samples: Samples = new Map();
  private hasRepaired = false;

  constructor(
    private readonly start: Plan,
    private readonly reviewer: Reviewer,
    private readonly only?: string[],
  ) {}

  begin({ failures }: Conclusion, samples: Samples): void {
    this.original = new Set(failures.map(idOf));
    this.samples = samples;
  }

  files(): FileChanges {
    return new Map([...this.migrationFiles(true), ...this.contracts]);
  }

  migrationFiles(withEdits: boolean): FileChanges {
    const { tree } = this.start.suite.project;
    for (const [file, text] of this.originals) {
      if (tree.read(file)?.toString() !== text)
        throw new InvalidInput('It was edited meanwhile, so nothing was written. Run `contract accept` again.', {
          file,
        });
    }
    return new Map([...this.pending, ...migrationTexts(this.acceptances, this.start, withEdits)]);
  }

  migrations(withEdits: boolean): Map<string, string> {
    const texts = migrationTexts(this.acceptances, this.start, withEdits);
    return new Map(
      this.acceptances.flatMap(({ file }) => (texts.has(file) ? [[file, texts.get(file) as string]] : [])),
    );
  }

  /** Offers to mask what differs from run to run. Says whether anything was staged. */
  async mask(plan: Plan): Promise<boolean> {
    const edits: ContractEdit[] = [];
    for (const { loaded } of this.only ? [] : plan.contracts) {
      for (const offer of maskOffers(loaded.name, loaded.contract, this.samples)) {
        const fact = `${offer.contract} differs from run to run at ${offer.masks.map(inline).join(', ')}.`;
        if (offer.masks.length > 0 && !(await this.reviewer.confirm([fact, ...offer.warnings], 'Mask it?'))) continue;
        edits.push(...offer.edits);
        this.notes.push(...offer.warnings.map((warning) => `${offer.contract}: ${warning}`));
      }
    }
    return this.edit(plan, edits);
  }

  /** Takes the next step that a run calls for. Says whether anything was staged, which needs another run. */
  async advance(plan: Plan, conclusion: Conclusion): Promise<boolean> {
    const { failures, report } = conclusion;
    for (const { id, findings } of report.cases) {
      const name = contractNameOf(id);
      this.renames.set(name, [...(this.renames.get(name) ?? []), ...findings.flatMap(({ renamed }) => renamed ?? [])]);
    }
    const isJustified = await this.justify(conclusion);
    if (failures.length > 0) return (await this.declare(plan, conclusion)) || isJustified;
    if (isJustified || report.verdict === 'fail') return isJustified;
    const gone = silentContracts(conclusion);
    // If no command works, the program is broken, and there is nothing to record.
    if (gone.length > 0 && gone.length === plan.suite.contracts.length) return false;
    return (await this.retire(plan, gone)) || this.repair(plan, conclusion) || this.prune(plan, conclusion);
  }

  /** Asks about each cause that has not been asked about. */
  private async declare(plan: Plan, { failures, report }: Conclusion): Promise<boolean> {
    const fresh = failures.filter(
      (failure) => (failure.finding.entry || isUncovered(failure)) && !this.asked.has(idOf(failure)),
    );
    for (const failure of fresh) this.asked.add(idOf(failure));
    const open = fresh.filter((failure) => !this.follows(failure) && this.isWanted(failure));
    const byShown = groupBy(open, ({ subject, finding }) => shownAs(subject, finding.shown ?? finding));
    const failuresIn = ({ occurrences }: Story): Failure[] =>
      occurrences.flatMap(({ subject, finding }) => {
        const own = (finding.severity === 'fail' && byShown.get(shownAs(subject, finding))) || [];
        return own.splice(0);
      });
    const causes = storiesOf(report)
      .map((story) => ({ story, own: failuresIn(story) }))
      .filter(({ own }) => own.length > 0);
    let isStaged = fresh.some((failure) => this.acceptances.some(({ consequences }) => consequences.includes(failure)));
    const exceptions: ContractEdit[] = [];
    for (const [index, { story, own }] of causes.entries()) {
      const question = { story, number: index + 1, of: causes.length, needsJustification: own.some(isIncrease) };
      const answer = await this.reviewer.review(question);
      if (!answer) continue;
      exceptions.push(...own.filter(isUncovered).map((failure) => exceptionFor(failure, answer.reason, plan)));
      const acceptance = this.acceptanceFor(answer, plan);
      for (const failure of own)
        (this.isOfEdit(failure) || ruleOf(failure.finding.rule).isBlocking
          ? acceptance.consequences
          : acceptance.failures
        ).push(failure);
      isStaged = true;
    }
    return this.edit(plan, exceptions) || isStaged;
  }

  private isWanted(failure: Failure): boolean {
    const { selection, options } = this.start;
    const { contract: name, workload } = parseCaseId(failure.subject);
    const isSelected = (filter: string): boolean =>
      workload === undefined || selection.namesOf(name).some((each) => selectsCase(filter, each, workload));
    return (
      (this.only?.includes(failure.finding.rule) ?? true) && (!options.cases?.length || options.cases.some(isSelected))
    );
  }

  private isOfEdit(failure: Failure): boolean {
    return this.contracts.size > 0 && isEditRule(failure.finding.rule) && !this.original.has(idOf(failure));
  }

  /** An edit that follows from what was accepted is declared with it, unasked. */
  private follows(failure: Failure): boolean {
    if (!this.hasRepaired || !this.isOfEdit(failure)) return false;
    const fitting = this.acceptances.filter(({ failures }) => !isIncrease(failure) || failures.some(isIncrease));
    const acceptance =
      fitting.find(({ failures }) => failures.some((other) => contractOf(other) === contractOf(failure))) ?? fitting[0];
    return acceptance !== undefined && acceptance.consequences.push(failure) > 0;
  }

  /** Answers with one reason share a migration, unless they justify two increases in two ways. */
  private acceptanceFor(answer: Answer, plan: Plan): Acceptance {
    const agrees = ({ answer: other }: Acceptance): boolean =>
      other.reason === answer.reason &&
      (!other.consumer || !answer.consumer || canonicalJson(other) === canonicalJson(answer));
    const known = this.acceptances.find(agrees);
    if (known) return Object.assign(known, { answer: answer.consumer ? answer : known.answer });
    const file = migrationFileFor(answer.reason, plan, this.acceptances);
    return this.acceptances[
      this.acceptances.push({ file, answer, failures: [], consequences: [], unused: [] }) - 1
    ] as Acceptance;
  }

  /** Asks again where a justification does not hold. Without a better one, the increase is not accepted. */
  private async justify({ report }: Conclusion): Promise<boolean> {
    let isStaged = false;
    for (const { rule, file = '', message } of report.findings) {
      if (rule !== 'justification-missing') continue;
      const better = await this.reviewer.justify(message);
      const own = this.acceptances.find((acceptance) => acceptance.file === file);
      if (!own) {
        isStaged =
          (better !== undefined &&
            this.editPending(file, (text) => withJustification(text, better), 'has a new justification')) ||
          isStaged;
        continue;
      }
      const answer = { ...own.answer, ...better };
      if (canonicalJson(answer) === canonicalJson(own.answer))
        throw new InvalidInput(`${message} Nothing was written. Correct that, and run \`contract accept\` again.`);
      own.answer = answer;
      isStaged = true;
    }
    return isStaged;
  }

  /** Offers to remove the contracts of commands that are gone. */
  private async retire(plan: Plan, gone: string[]): Promise<boolean> {
    const edits: ContractEdit[] = [];
    for (const name of gone) {
      const fact = `The command of ${name} fails and prints nothing, so it seems to be gone.`;
      if (!this.asked.has(name) && (await this.reviewer.confirm([fact], 'Remove its contract?')))
        edits.push({ contract: name, at: [], change: { kind: 'remove' } });
      this.asked.add(name);
    }
    this.hasRepaired ||= edits.length > 0;
    return this.edit(plan, edits);
  }

  /** Edits the contracts that would fail their own record. */
  private repair(plan: Plan, { contracts, report }: Conclusion): boolean {
    const edits = contracts.flatMap(({ name, recordable }) => {
      if (!recordable) return [];
      const { contract } = recordable.loaded;
      return repairsFor({
        name,
        contract,
        baseContract: plan.baseContracts.get(name),
        failures: recordable.unmet,
        cases: report.cases.filter(({ id }) => id.startsWith(`${name}/`)),
        renames: this.renames.get(name) ?? [],
        reread: (output) => rereading(name, contract, output, this.samples),
      });
    });
    this.hasRepaired ||= edits.length > 0;
    return this.edit(plan, edits);
  }

  /** Against git, an entry that waives nothing fails the check. Of an earlier migration, only a run of every case can tell. */
  private prune({ options }: Plan, { report }: Conclusion): boolean {
    const isWhole = options.base !== undefined && !options.cases?.length && report.unchecked.length === 0;
    const stale = report.migrations.filter(({ entries }) => entries.some(({ used }) => !used));
    return stale
      .map((migration) => {
        const own = this.acceptances.find(({ file }) => file === migration.file);
        if (own)
          return Boolean(
            own.unused.push(...migration.entries.flatMap(({ used, allow }) => (used ? [] : canonicalJson(allow)))),
          );
        return (
          isWhole &&
          this.editPending(
            migration.file,
            (text) =>
              withoutUnused(
                text,
                migration.entries.map(({ used }) => used),
              ),
            'loses the entries that waive nothing',
          )
        );
      })
      .includes(true);
  }

  private editPending(file: string, edit: (text: string) => string | null, note: string): boolean {
    const text = this.pending.get(file) ?? this.originalOf(file) ?? '';
    const edited = edit(text);
    if (edited === text) return false;
    this.pending.set(file, edited);
    this.notes.push(`${file} ${edited === null ? 'waives nothing, and is removed' : note}`);
    return true;
  }

  private edit({ suite }: Plan, edits: ContractEdit[]): boolean {
    if (edits.length === 0) return false;
    const editor = new ContractEditor(suite);
    editor.apply(edits);
    for (const [file, text] of editor.texts) {
      this.originalOf(file);
      this.contracts.set(file, text);
    }
    for (const name of editor.touched) this.touched.add(name);
    this.notes.push(...editor.notes);
    return editor.texts.size > 0;
  }

  private originalOf(file: string): string | undefined {
    if (!this.originals.has(file)) this.originals.set(file, this.start.suite.project.tree.read(file)?.toString());
    return this.originals.get(file);
  }
}
