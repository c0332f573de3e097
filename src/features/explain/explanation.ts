import { encodingsOf } from '../../analysis/encodings.js';
import { changesByPath } from '../../analysis/growth.js';
import { redundancyOf } from '../../analysis/redundancy.js';
import { largestRows, measuredTree, sizeTree } from '../../analysis/size-tree.js';
import { scaleFor, subjectOf } from '../../analysis/subject.js';
import { decode } from '../../compare/decode.js';
import { stableText } from '../../compare/view.js';
import type { CaseInput } from '../../judge/judge.js';
import { sizesOf } from '../../measure/measure.js';
import type { Encoding, PathChange, Redundancy, SizeRow } from '../../model/schemas/explanation.js';
import type { Problem, Report } from '../../model/schemas/report.js';
import type { Sizes, Tokenizer } from '../../model/sizes.js';
import { type Headroom, headroomOf, type UnitCost } from './headroom.js';
import { type ToolCost, toolCosts } from './tools.js';

export interface CaseExplanation {
  id: string;
  /** `stderr` or a file, if it is not stdout. */
  output?: string;
  format: string;
  tokenizer: Tokenizer;
  /** Why the output was read as plain text. */
  broken?: string;
  sizes: Sizes;
  tree: SizeRow[];
  /** For a list of tools, such as an MCP server's. */
  tools?: { dearest: ToolCost[]; omitted: number };
  /** In tokens, without volatile values. Absent if there is no baseline. */
  growth?: { change: number; paths: PathChange[]; omitted: number };
  /** In tokens. `saves` is for all that is not protected, together. */
  redundancy: { saves: number; entries: Redundancy[]; omitted: number };
  /** In tokens: the formats that decode back to the same value, the cheapest first. */
  encodings: Encoding[];
  limits: Headroom[];
}

export interface Explanation {
  version: 1;
  baseline?: Report['baseline'];
  errors: Problem[];
  cases: CaseExplanation[];
  perUnit: UnitCost[];
}

/** So that one case fits a screen. */
const MOST = { rows: 16, tools: 15, changes: 8, free: 8, protected: 3 };

export async function explainCase(id: string, input: CaseInput, all: boolean): Promise<CaseExplanation> {
  const most = (kind: keyof typeof MOST): number => (all ? Number.POSITIVE_INFINITY : MOST[kind]);
  const subject = subjectOf(input);
  const { output, root, scale, protection } = subject;
  const decoded = decode(output, input.contract);
  const { saves, entries } = await redundancyOf(subject, 'tokens');
  const shown = [
    ...entries.filter(({ protectedBy }) => !protectedBy).slice(0, most('free')),
    ...entries.filter(({ protectedBy }) => protectedBy).slice(0, most('protected')),
  ];
  const tools = toolCosts(input);
  const dearest = tools.slice(0, most('tools'));
  return {
    id,
    output: input.output?.name,
    format: scale.format,
    tokenizer: scale.tokenizer,
    broken: 'broken' in decoded ? `It is not ${input.contract.format}: ${decoded.broken}.` : undefined,
    sizes: sizesOf(output, input.contract),
    tree: largestRows(sizeTree(output.stdout, root, 'tokens', scale), most('rows'), protection.ofPart),
    tools: tools.length > 0 ? { dearest, omitted: tools.length - dearest.length } : undefined,
    growth: growthOf(input, most('changes')),
    redundancy: { saves, entries: shown, omitted: entries.length - shown.length },
    encodings: encodingsOf(subject, 'tokens'),
    limits: headroomOf(input),
  };
}

function growthOf(
  { contract, base, candidate, rerun = candidate }: CaseInput,
  most: number,
): CaseExplanation['growth'] {
  if (!base || base.aborted) return undefined;
  const scale = scaleFor(contract, base, rerun);
  const [before, after] = [stableText(base, contract), stableText(rerun, contract)];
  const paths =
    before === after ? [] : changesByPath(before, after, measuredTree(after, 'tokens', scale), 'tokens', scale);
  return {
    change: paths.reduce((sum, { change }) => sum + change, 0),
    paths: paths.slice(0, most),
    omitted: Math.max(0, paths.length - most),
  };
}
