// Each side is read by its own contract's format, so that changing the format hides no loss.
import { documentOf, readAs } from '../compare/decode.js';
import { proseOf, select } from '../compare/select.js';
import { isCutOtherwise, translate } from '../compare/translate.js';
import { type View, viewOf } from '../compare/view.js';
import { formatOf, isStructured, PLAIN_TEXT } from '../formats/document.js';
import { type Contract, detailKey, detailReading, type Reading, subjectOf, withDefaults } from '../model/contract.js';
import type { Rated } from '../model/draft.js';
import { treeOf } from '../model/location.js';
import type { LossReader } from '../model/reader.js';
import type { Capture, Snapshot } from '../model/snapshot.js';
import { stringsIn } from '../model/value.js';
import { valuesLostInText } from '../rules/fact-lost.js';
import type { CaseRuns } from '../rules/shared/comparison.js';
import { runChecks } from './checks.js';
import { type ContentResult, judgeContent } from './content.js';
import { rate } from './rate.js';

/** Whether an output that was printed for `printed` cannot be read for `wanted`, not even with more or less `decode`. */
export function isOtherFormat(printed: Reading, wanted: Reading): boolean {
  const settingsOf = ({ format, header = true, delimiter }: Reading): string => `${format} ${header} ${delimiter}`;
  return (
    settingsOf(printed) !== settingsOf(wanted) ||
    Object.entries(wanted.decode ?? {}).some(([path, format]) => (printed.decode?.[path] ?? format) !== format)
  );
}

/** Judges a run by a contract for which the candidate, the baseline or neither was printed in another format. */
export async function judgeAcrossFormats(
  run: CaseRuns,
  printed: { base: Reading; candidate: Reading },
  reader?: LossReader,
): Promise<ContentResult> {
  const { contract, workload, base, candidate } = run;
  const judged = (before: Snapshot | undefined, after: Snapshot) =>
    judgeContent(contract, workload, before, after, reader);
  if (!base || candidate.aborted) return judged(base, candidate);
  const isSame = base.stdout === candidate.stdout;
  const hasOwnNames = (): boolean =>
    contract.header !== false && !isCutOtherwise(documentOf(candidate, contract), documentOf(base, contract));

  if (printed.base !== contract && printed.candidate === contract) {
    const isOther = !isSame && isOtherFormat(printed.base, contract) && !isSurelyIn(contract, base, printed.base);
    if (isOther ? !isStructured(contract) && !isStructured(printed.base) : hasOwnNames())
      return judged(base, candidate);
    // The baseline's contract has compared the two already, at the paths that it knows.
    const translated = inTermsOf(base, isOther ? printed.base : contract, candidate, contract);
    return judged(translated?.isReshaped ? undefined : translated?.snapshot, candidate);
  }

  if (isSame || !isStructured(contract)) return judged(base, candidate);
  const isOther = isOtherFormat(printed.candidate, contract) && !isSurelyIn(contract, candidate, printed.candidate);
  if (!isOther && hasOwnNames()) return withUndecoded(await judged(base, candidate), run, printed.candidate);
  const own = isOther ? printed.candidate : contract;
  const baseView = viewOf(base, contract);
  if (baseView && !isStructured(own))
    return { findings: await judgeAsFreeText(run, baseView, reader), isFreeText: true };
  const translated = inTermsOf(candidate, own, base, contract);
  if (translated) return judged(base, translated.snapshot);
  if (documentOf(candidate, own)) return withUndecoded(await judged(base, candidate), run, own);
  const { format, header, delimiter, decode } = own;
  const asPrinted = { ...contract, format, header, delimiter, decode };
  return { findings: rate(await runChecks('onRun', { ...run, contract: asPrinted }), contract) };
}

/** An output that its own contract takes as free text may be in the other contract's format all the same. */
function isSurelyIn(wanted: Reading, capture: Capture, printed: Reading): boolean {
  return !isStructured(printed) && !!formatOf(wanted).detect(capture.stdout) && !!documentOf(capture, wanted);
}

/** Adds what was lost from the decoded strings that the candidate prints as free text. */
function withUndecoded(result: ContentResult, run: CaseRuns, printed: Reading): ContentResult {
  const { contract, workload, base, candidate } = run;
  if (result.comparison || Object.keys(contract.decode ?? {}).every((path) => printed.decode?.[path])) return result;
  const [baseView, own] = [viewOf(base, contract), documentOf(candidate, printed)?.json];
  if (!baseView || !own) return result;
  const strings = treeOf(baseView.embedded?.inner.map(([location]) => location) ?? []);
  const lost = valuesLostInText(baseView, stringsIn(own.plain).join('\n'), contract, workload);
  const inStrings = lost.filter(({ location = [] }) => strings.covers(location));
  return { findings: [...result.findings, ...rate(inStrings, contract)] };
}

/** A snapshot, with its detail outputs, that `contract` reads as if it had been printed like `model`. */
function inTermsOf(
  snapshot: Snapshot,
  printed: Reading,
  model: Snapshot,
  contract: Contract,
): { snapshot: Snapshot; isReshaped: boolean } | undefined {
  const view = captureInTermsOf(snapshot, printed, model, contract);
  if (!view || contract.projections.length === 0) return view;
  const outputs = { ...snapshot.outputs };
  for (const projection of contract.projections) {
    const name = detailKey(projection);
    const [detail, own] = [snapshot.outputs?.[name], detailReading(projection, printed)];
    const translated =
      detail && captureInTermsOf(detail, own, model.outputs?.[name], detailReading(projection, contract));
    if (translated) outputs[name] = translated.snapshot;
  }
  view.snapshot.outputs = outputs;
  return view;
}

function captureInTermsOf(
  capture: Capture,
  printed: Reading,
  model: Capture | null | undefined,
  wanted: Reading,
): { snapshot: Snapshot; isReshaped: boolean } | undefined {
  // Both sides decode the same strings, each in the format that it has there.
  const entries = Object.entries(wanted.decode ?? {}).map(([path, format]) => [path, printed.decode?.[path] ?? format]);
  const own = documentOf(capture, { ...printed, decode: Object.fromEntries(entries) });
  const other = documentOf(model, wanted);
  if (!own?.json || !other?.json) return undefined;
  const { document, isReshaped } = translate(own, other);
  return { snapshot: readAs(capture, wanted, document), isReshaped };
}

/** Free text has no paths. The required values are looked for in it, and the promises about words hold for all of it. */
async function judgeAsFreeText(run: CaseRuns, baseView: View, reader?: LossReader): Promise<Rated[]> {
  const { contract, workload, base, candidate } = run;
  const { cli, exit, rules, instructions, obligations, require } = contract;
  const prose = instructions.flatMap((selector) => select(baseView, selector).map(({ stable }) => proseOf(stable)));
  const aboutWords = withDefaults({
    ...PLAIN_TEXT,
    cli,
    exit,
    rules,
    reader: contract.reader,
    instructions: prose.length > 0 ? ['$'] : [],
    obligations: obligations.map(({ in: _, ...anywhere }) => anywhere),
    require: require.filter((requirement) => typeof subjectOf(requirement) !== 'string'),
  });
  const before = prose.length > 0 ? { stdout: prose.join('\n\n'), exit: base?.exit ?? null } : undefined;
  const { findings } = await judgeContent(aboutWords, workload, before, candidate, reader);
  const lost = rate(valuesLostInText(baseView, candidate.stdout, contract, workload), contract);
  return [...findings.filter(({ isUncovered }) => !isUncovered), ...lost];
}
