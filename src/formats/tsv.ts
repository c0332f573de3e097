import { delimited } from './csv.js';
import type { Format } from './format.js';

/** A quotation mark is a character like any other, as it is for `cut` and `awk`. */
export const tsv: Format = { name: 'tsv', extensions: ['tsv'], rank: 50, ...delimited('TSV', ['\t'], false) };
