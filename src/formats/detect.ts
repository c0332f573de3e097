import type { Reading } from '../model/contract.js';
import { FORMATS, PLAIN_TEXT, parseDocument } from './document.js';
import type { Format } from './format.js';

/** The strictest reading that is sure for one of a command's outputs and fits them all. */
export function detectReading(outputs: readonly string[], args: readonly string[] = []): Reading {
  // One record of JSON Lines is JSON too; only the call can tell.
  const words = args.map((word) => word.toLowerCase().replace('-lines', 'lines').split(/[=-]/).at(-1));
  const isAskedFor = ({ isStream, extensions }: Format) => isStream && extensions.some((end) => words.includes(end));
  for (const { name, detect } of [...FORMATS.filter(isAskedFor), ...FORMATS]) {
    for (const output of new Set(outputs)) {
      const options = detect(output.replaceAll('\r\n', '\n'));
      const reading = { format: name, ...options };
      if (options && outputs.every((text) => !('broken' in parseDocument(text, reading)))) return reading;
    }
  }
  return PLAIN_TEXT;
}

export function formatByExtension(file = ''): Format | undefined {
  return FORMATS.find(({ extensions }) => extensions.some((extension) => file.toLowerCase().endsWith(`.${extension}`)));
}

/** The format that a text says it is in, by how it starts. */
export function evidentFormat(text: string): Format | undefined {
  const evident = FORMATS.filter(({ opening }) => opening);
  const isValid = ({ name, detect }: Format) => detect(text) && !('broken' in parseDocument(text, { format: name }));
  return evident.find(isValid) ?? evident.find(({ opening }) => opening?.test(text.slice(0, 1000)));
}
