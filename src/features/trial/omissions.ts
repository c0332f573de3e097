import { protectionOf } from '../../analysis/protection.js';
import { nodesOf, type SizeNode, sizeTree } from '../../analysis/size-tree.js';
import { readLeniently } from '../../compare/decode.js';
import { select } from '../../compare/select.js';
import { viewOf } from '../../compare/view.js';
import { editValues, outlineOf } from '../../formats/document.js';
import type { Document } from '../../formats/format.js';
import { locationOf, spliced } from '../../formats/outline.js';
import { countTokens } from '../../measure/tokens.js';
import { parseCaseId } from '../../model/case-id.js';
import type { Contract } from '../../model/contract.js';
import type { CaseOutputs, TrialOutput } from '../../pipeline/evidence/outputs.js';

/** The candidate's output without one part: a key in every item that has it, a column, a section or a kind of line. */
export interface Omission {
  path: string;
  /** What leaving it out of the view saves. */
  tokens: number;
  protectedBy?: string;
  output: TrialOutput;
}

interface Outlined {
  document: Document;
  nodes: SizeNode[];
}

/** The omissions of the `most` largest parts, and the number of the others. */
export function omissionsOf(outputs: CaseOutputs, most: number): { omissions: Omission[]; untried: number } {
  const { candidate, contract, tried } = outputs;
  const view = outlined(candidate.view, contract);
  const details = candidate.details.map((detail) => outlined(detail, contract));
  const capture = { stdout: candidate.view, exit: 0 };
  const { workload = '' } = parseCaseId(tried.id);
  const { ofPart } = protectionOf(capture, capture, outlineOf(view.document), [contract], workload);
  const whole = countTokens(candidate.view, contract.tokenizer);

  const paths = [...new Set(view.nodes.toSorted((a, b) => b.size - a.size).map(({ path }) => path))];
  const omissions = paths.slice(0, most).map((path) => {
    const rest = without(view, path);
    const isCutOff = printsDetailCommand(candidate.view, contract) && !printsDetailCommand(rest, contract);
    return {
      path,
      tokens: whole - countTokens(rest, contract.tokenizer),
      protectedBy: partsAt(view, path).map(ofPart).find(Boolean),
      // A part that the detail still had would only seem unneeded.
      output: { view: rest, details: isCutOff ? [] : details.map((detail) => without(detail, path)) },
    };
  });
  return { omissions, untried: paths.length - omissions.length };
}

function outlined(stdout: string, contract: Contract): Outlined {
  const document = readLeniently({ stdout, exit: 0 }, contract);
  return { document, nodes: nodesOf(sizeTree(stdout, outlineOf(document), 'tokens', contract)).slice(1) };
}

function partsAt({ nodes }: Outlined, path: string): SizeNode['parts'] {
  return nodes.filter((node) => node.path === path).flatMap(({ parts }) => parts);
}

function without(output: Outlined, path: string): string {
  const { document } = output;
  const parts = partsAt(output, path);
  if (parts.some(({ kind }) => kind === 'section' || kind === 'lines'))
    return spliced(
      document.source,
      parts.map(({ start, end }) => ({ start, end, replacement: '' })),
    );
  return editValues(
    document,
    parts.map((part) => ({ location: locationOf(part) })),
  );
}

function printsDetailCommand(stdout: string, contract: Contract): boolean {
  const view = viewOf({ stdout, exit: 0 }, contract);
  return contract.projections.some(({ detail: { from } }) => view && from && select(view, from).length > 0);
}
