export { json } from './json.js';
export { jsonl } from './jsonl.js';
export { markdown } from './markdown.js';
export { text } from './text.js';
