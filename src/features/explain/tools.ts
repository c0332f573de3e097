import { viewOf } from '../../compare/view.js';
import { printedAt } from '../../formats/document.js';
import type { CaseInput } from '../../judge/judge.js';
import { measureMetric } from '../../measure/measure.js';
import { type Location, pathOf } from '../../model/location.js';
import { valueAt } from '../../model/value.js';
import { inputSchemasIn } from '../../rules/shared/input-schemas.js';

/** In tokens. The rest of `tokens` is the tool's name, annotations and output schema. */
export interface ToolCost {
  name: string;
  tokens: number;
  description: number;
  inputSchema: number;
}

const USUAL_SCHEMAS = ['$..tools[*].inputSchema'];

/** What each tool costs, the dearest first. A tool is what holds an input schema. */
export function toolCosts({ contract, candidate }: CaseInput): ToolCost[] {
  const isDeclared = contract.inputSchemas.length > 0;
  const view = isDeclared || candidate.stdout.includes('inputSchema') ? viewOf(candidate, contract) : undefined;
  if (!view?.json) return [];
  const { exact } = view.json;
  const tokensAt = (location: Location): number =>
    valueAt(exact, location) === undefined ? 0 : measureMetric(printedAt(view, location), 'tokens', contract);
  return inputSchemasIn(view, isDeclared ? contract : { ...contract, inputSchemas: USUAL_SCHEMAS })
    .map(({ location }) => {
      const tool = location.slice(0, -1);
      const name = valueAt(exact, [...tool, 'name']);
      return {
        name: typeof name === 'string' ? name : pathOf(tool),
        tokens: tokensAt(tool),
        description: tokensAt([...tool, 'description']),
        inputSchema: tokensAt(location),
      };
    })
    .sort((a, b) => b.tokens - a.tokens);
}
