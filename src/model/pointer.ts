import type { Step } from './location.js';
import { childOf, type Value } from './value.js';

/** The names in a JSON Pointer (RFC 6901), such as `/a/0`, or in a URI fragment that holds one, such as `#/a/0`. */
export function pointerTokens(pointer: string): string[] {
  // People write a bare `%` in a `$ref`.
  const decoded = (token: string): string =>
    pointer.startsWith('#') ? decodeURIComponent(token.replace(/%(?![\da-f]{2})/gi, '%25')) : token;
  return pointer
    .split('/')
    .slice(1)
    .map((token) => decoded(token).replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** Where a pointer leads in `root`, and the value there. */
export function resolvePointer(pointer: string, root: Value | undefined): { location: Step[]; value?: Value } {
  const location: Step[] = [];
  let value = root;
  for (const token of pointerTokens(pointer)) {
    const step = Array.isArray(value) ? Number(token) : token;
    location.push(step);
    value = childOf(value, step);
  }
  return { location, value };
}
