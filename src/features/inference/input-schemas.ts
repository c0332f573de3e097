import type { Location } from '../../model/location.js';
import { childOf, isObject, type Value } from '../../model/value.js';
import { wordsOfKey } from '../../model/wording.js';
import { keyOf } from './spots.js';

const INPUT_KEY = /^\s*((input|args?|arguments?|params?|parameters?) (json )?schema|parameters)$/;

/** Whether a value is the JSON Schema of what a tool takes, as MCP servers and model APIs write it. */
export function isInputSchema({ location, value }: { location: Location; value: Value }): boolean {
  const isOfObject = childOf(value, 'type') === 'object' || isObject(childOf(value, 'properties'));
  return isOfObject && INPUT_KEY.test(wordsOfKey(keyOf(location)));
}
