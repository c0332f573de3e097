import { plain } from './visible.js';

/** JSON that is safe to print: every escape that `plain` writes is one that JSON reads back. */
export function renderJson(data: unknown): string {
  return `${plain(JSON.stringify(data, null, 2))}\n`;
}
