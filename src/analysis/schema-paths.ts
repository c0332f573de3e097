import { resolvePointer } from '../model/pointer.js';
import { childrenOf, isObject, type Value } from '../model/value.js';

/** References can make a small schema name more paths than any output has. */
const MOST_VISITS = 2000;

/** The JSONPaths of the members that a schema always requires. What it asks under a condition or a choice is left out. */
export function pathsRequiredBy(root: Value): string[] {
  const paths = new Set<string>();
  const queue: [path: string, schema: Value | undefined][] = [['$', root]];
  for (const [path, schema] of queue) {
    if (!isObject(schema) || queue.length > MOST_VISITS) continue;
    const member = (name: Value): string => `${path}[${JSON.stringify(name)}]`;
    for (const [, name] of childrenOf(schema.required ?? null)) paths.add(member(name));
    for (const [name, property] of childrenOf(schema.properties ?? null)) queue.push([member(name), property]);
    for (const [, part] of childrenOf(schema.allOf ?? null)) queue.push([path, part]);
    queue.push([`${path}[*]`, schema.items]);
    const { $ref } = schema;
    if (typeof $ref === 'string') queue.push([path, resolvePointer($ref, root).value]);
  }
  return [...paths];
}
