import { CST, type Document, isAlias, isCollection, isPair, isScalar, Lexer, Parser } from 'yaml';
import { LIMITS } from '../model/limits.js';
import { InvalidInput } from '../model/problem.js';
import { formatNumber } from '../model/wording.js';

/** What the parser's stack holds besides the open lists and maps. */
const DOCUMENT_AND_SCALAR = 2;

/** Refuses, before it is composed, a text on which the library would overflow the stack or take quadratic time. */
export function checkYamlShape(text: string, file: string): void {
  const parser = new Parser();
  const refuse = (fault: string): never => {
    throw new InvalidInput(fault, { file, line: text.slice(0, parser.offset).split('\n').length });
  };
  let [aliases, previous] = [0, ''];
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    const top = parser.stack.at(-1);
    const isMap = top?.type === 'block-map' || (top?.type === 'flow-collection' && top.start.source === '{');
    if (previous !== CST.SCALAR && CST.tokenType(lexeme) === 'alias') aliases++;
    previous = lexeme;
    if (aliases > LIMITS.yamlAliases)
      refuse(`The YAML has more than ${formatNumber(LIMITS.yamlAliases)} aliases. Use fewer aliases.`);
    if (parser.stack.length > LIMITS.yamlDepth + DOCUMENT_AND_SCALAR)
      refuse(`The YAML is nested more than ${LIMITS.yamlDepth} levels deep. Flatten it.`);
    if (isMap && top.items.length > LIMITS.yamlKeys)
      refuse(`A map has more than ${formatNumber(LIMITS.yamlKeys)} keys. Split or shorten it.`);
  }
}

/** The library's own count misses aliases of empty lists and maps. */
export function checkYamlExpansion(document: Document, file: string): void {
  const anchored = new Map<string, number>();
  const sizeOf = (node: unknown): number => {
    if (isAlias(node)) return anchored.get(node.source) ?? 1;
    if (isPair(node)) return sizeOf(node.key) + sizeOf(node.value);
    if (!isScalar(node) && !isCollection(node)) return 1;
    // An alias inside its own anchor has no end.
    if (node.anchor) anchored.set(node.anchor, Number.POSITIVE_INFINITY);
    const parts = isScalar(node) ? [String(node.value).length] : node.items.map(sizeOf);
    const size = parts.reduce((sum, part) => sum + part, 1);
    if (node.anchor) anchored.set(node.anchor, size);
    return size;
  };
  if (sizeOf(document.contents) > 2 * LIMITS.yamlBytes)
    throw new InvalidInput('With its aliases expanded, the file is larger than 2 MiB. Use fewer aliases.', { file });
}
