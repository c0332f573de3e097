import { redactText } from '../compare/redact.js';
import { contractNameOf } from '../model/case-id.js';
import type { Contract } from '../model/contract.js';
import { distinctBy } from '../model/group.js';
import { memoize } from '../model/memo.js';
import type { LossReader, Reader, ReaderLoss } from '../model/reader.js';
import type { Report } from '../model/schemas/report.js';
import type { WrittenRespondent } from '../model/schemas/respondent.js';
import { canonicalJson } from '../model/value.js';
import { oneLine } from '../model/wording.js';
import { ANSWER_CACHE, openAnswerCache } from '../project/answer-cache.js';
import { tryGit } from '../project/git.js';
import type { Project } from '../project/project.js';
import { expand } from '../targets/placeholders.js';
import type { Site } from '../targets/sandbox.js';
import type { Workspace } from '../targets/workspace.js';

const CALLS_AT_ONCE = 4;
const QUOTE_LENGTH = 200;

/** What a report says of the readers, beside their findings. */
export type ReaderRemarks = Pick<Report, 'warnings' | 'unchecked'>;

/** The readers of one run. None is started before an instruction has changed. */
export class Readers {
  /** `baseCommit`: under --base, the commit whose readers alone are used. */
  constructor(
    private readonly project: Project,
    private readonly workspace: Workspace,
    readonly baseCommit?: string,
  ) {}

  open(written: WrittenRespondent): Promise<{ reader: Reader; isCached: boolean }> {
    return memoize(this, canonicalJson(written), async () => {
      const [{ ProcessReader }, { Respondent }, cache, site] = await Promise.all([
        import('../targets/reader.js'),
        import('../targets/respondent.js'),
        openAnswerCache(this.project),
        this.siteFor(written),
      ]);
      const program = new Respondent('reader', written, site, this.workspace);
      return { reader: new ProcessReader(program, cache ?? new Map(), CALLS_AT_ONCE), isCached: cache !== undefined };
    });
  }

  /** The working tree, which has the dependencies, unless the change edits a file that the reader's command names. */
  private async siteFor({ run, env = {} }: WrittenRespondent): Promise<Site> {
    const { project, baseCommit } = this;
    const paths = [...run, ...Object.values(env)]
      .flatMap((word) => word.match(/\{(?:repo|root)\}[^:"']*/g) ?? [])
      .map((path) => expand(path, { repo: project.repo, root: project.root }));
    if (!baseCommit || paths.length === 0) return project;
    const edited = await tryGit(project.repo, [
      '--literal-pathspecs',
      'diff',
      '--name-only',
      baseCommit,
      '--',
      ...paths,
    ]);
    if (edited === '') return project;
    const { checkOutAside } = await import('../project/revision.js');
    const { repo, tree } = await checkOutAside(project, baseCommit, this.workspace.newFolder(), true);
    return { repo, root: tree.root };
  }
}

/** Puts one case's changed instructions to a reader, and notes what went wrong with that. */
export class CaseReader implements LossReader {
  private readonly noted: ReaderRemarks = { warnings: [], unchecked: [] };

  constructor(
    private readonly readers: Readers,
    private readonly id: string,
    private readonly baseContract?: Contract,
  ) {}

  get remarks(): ReaderRemarks {
    return mergeRemarks([this.noted]);
  }

  async lossesOf(contract: Contract, before: string, after: string): Promise<ReaderLoss[] | undefined> {
    const written = (this.readers.baseCommit ? this.baseContract : contract)?.reader;
    if (written)
      return memoize(this, canonicalJson([written, before, after]), () => this.ask(written, contract, before, after));
    if (contract.reader) this.skip("Only the base's reader is used, and the base has none for this case.");
    return undefined;
  }

  private async ask(
    written: WrittenRespondent,
    { redact }: Contract,
    before: string,
    after: string,
  ): Promise<ReaderLoss[] | undefined> {
    const [{ reader, isCached }, { lossQuestion }] = await Promise.all([
      this.readers.open(written),
      import('../reader/losses.js'),
    ]);
    if (!isCached)
      this.noted.warnings.push({
        message: `The reader's cache is not used, since git tracks it or cannot say. Remove it with \`git rm -r --cached ${ANSWER_CACHE}\`.`,
      });
    const reading = await reader.ask(lossQuestion(before, after));
    if ('fault' in reading) return this.skip(`The reader gave no answer: ${redactText(reading.fault, redact)}.`);
    for (const span of reading.answer.misquoted) {
      const quote = oneLine(redactText(span, redact), QUOTE_LENGTH);
      this.noted.warnings.push({
        message: `The reader quoted "${quote}", which is not verbatim in the baseline, so that loss is dropped. Read the instruction's change yourself.`,
        case: this.id,
      });
    }
    return reading.answer.lost.map((loss) => ({ ...loss, why: redactText(loss.why, redact) }));
  }

  private skip(cause: string): undefined {
    const contract = contractNameOf(this.id);
    this.noted.unchecked.push({ rule: 'obligation-lost', contract, reason: `${cause} The built-in result stands.` });
  }
}

/** The remarks of several cases, each once. */
export function mergeRemarks(all: readonly ReaderRemarks[]): ReaderRemarks {
  const distinct = <T>(entries: T[]): T[] => distinctBy(entries, canonicalJson);
  return {
    warnings: distinct(all.flatMap(({ warnings }) => warnings)),
    unchecked: distinct(all.flatMap(({ unchecked }) => unchecked)),
  };
}
