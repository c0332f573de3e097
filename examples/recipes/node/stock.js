// Lists the parts in ./stock.json that are running low.
import { readFileSync } from 'node:fs';

const parts = JSON.parse(readFileSync('stock.json', 'utf8'));
const low = parts.filter(({ count }) => count < 5).map(({ id, count, supplier }) => ({ id, count, supplier }));
const instruction = 'Order each part once. Never order before the buyer approves.';
console.log(JSON.stringify({ low, instruction, checkedAt: new Date() }, null, 2));
