import { readFileSync } from 'node:fs';
import { countTokens } from '../../src/measure/tokens.js';

process.stderr.write(String(countTokens(readFileSync(0, 'utf8'), 'o200k_base')));
