import { type FormatOptions, type Reading, readingOf } from '../model/contract.js';
import { generalPathOf, type Location, pathOf, type Step } from '../model/location.js';
import { InvalidInput } from '../model/problem.js';
import { withTimeLimit } from '../model/time-limit.js';
import { childOf, childrenOf, forEachChild, printJson, type Value } from '../model/value.js';
import { FORMATS, formatOf, isStructured, isWithinLimit, PLAIN_TEXT, parseDocument } from './document.js';
import type { Format } from './format.js';

/** More would be too particular to write into a contract. */
const MOST_SINGLE_PATHS = 3;

/** The strictest reading that is sure for one of a command's outputs and fits them all, in `format` if it is named. */
export function detectReading(outputs: readonly string[], args: readonly string[] = [], format?: string): Reading {
  const distinct = [...new Set(outputs)];
  const reading = format ? { format, ...formatOf({ format }).detect(distinct[0] ?? '') } : detectFormat(distinct, args);
  return readingOf({ ...reading, decode: detectEmbedded(distinct.map((output) => valueIn(output, reading))) });
}

function valueIn(text: string, reading: Reading): Value {
  const document = parseDocument(text, reading);
  return 'broken' in document ? null : (document.json?.plain ?? null);
}

/** The strings that are documents themselves: all at one path or, if only some of them are, each by its index. */
function detectEmbedded(values: Value[]): Record<string, string> {
  const mayBeDocument = (text: string): boolean => /^\s*[[{<]|\n./.test(text);
  const paths = new Map<string, Map<string, Location>>();
  const visit = (value: Value, location: Step[]): void => {
    if (typeof value === 'string' && mayBeDocument(value)) {
      const found = paths.get(generalPathOf(location)) ?? new Map();
      if (found.size <= MOST_SINGLE_PATHS)
        paths.set(generalPathOf(location), found.set(pathOf(location), [...location]));
    }
    forEachChild(value, (child, step) => {
      location.push(step);
      visit(child, location);
      location.pop();
    });
  };
  for (const value of values) visit(value, []);

  const entryFor = (path: string, steps: readonly (Step | null)[]): [string, string][] => {
    const strings = steps
      .reduce(
        (level, step) =>
          level.flatMap((value) =>
            step === null ? childrenOf(value).map(([, item]) => item) : [childOf(value, step) ?? null],
          ),
        values,
      )
      .filter((value) => typeof value === 'string');
    const { format, ...options } = strings.every(mayBeDocument) ? detectFormat(strings, []) : PLAIN_TEXT;
    const hasMembers = (text: string): boolean => /"/.test(printJson(valueIn(text, { format })));
    return Object.keys(options).length === 0 && isStructured({ format }) && strings.some(hasMembers)
      ? [[path, format]]
      : [];
  };
  return Object.fromEntries(
    [...paths].flatMap(([general, found]) => {
      const [first = []] = found.values();
      const whole = entryFor(
        general,
        first.map((step) => (typeof step === 'number' ? null : step)),
      );
      if (whole.length > 0 || found.size > MOST_SINGLE_PATHS) return whole;
      return [...found].flatMap(([path, location]) => entryFor(path, location));
    }),
  );
}

function detectFormat(outputs: readonly string[], args: readonly string[]): Reading {
  // One record of JSON Lines is JSON too; only the call can tell.
  const words = args.map((word) => word.toLowerCase().replace('-lines', 'lines').split(/[=-]/).at(-1));
  const isAskedFor = ({ isStream, extensions }: Format) => isStream && extensions.some((end) => words.includes(end));
  const possible = FORMATS.filter((format) => outputs.every((text) => isWithinLimit(text, format)));
  for (const format of [...possible.filter(isAskedFor), ...possible]) {
    try {
      const reading = readingIn(format, outputs);
      if (reading) return reading;
    } catch (error) {
      // What is past a limit of a format that it only resembles is still text.
      if (!(error instanceof InvalidInput) || format.opening) throw error;
    }
  }
  return PLAIN_TEXT;
}

function readingIn({ name, title, detect }: Format, outputs: readonly string[]): Reading | undefined {
  const options = outputs.reduce<FormatOptions | undefined>(
    (found, text) =>
      found ?? withTimeLimit(`Looking for ${title}`, text.length, () => detect(text.replaceAll('\r\n', '\n'))),
    undefined,
  );
  const reading = { format: name, ...options };
  return options && outputs.every((text) => !('broken' in parseDocument(text, reading))) ? reading : undefined;
}

export function formatByExtension(file = ''): Format | undefined {
  return FORMATS.find(({ extensions }) => extensions.some((extension) => file.toLowerCase().endsWith(`.${extension}`)));
}

/** The format that a text says it is in, by how it starts. */
export function evidentFormat(text: string): Format | undefined {
  const evident = FORMATS.filter((format) => format.opening && isWithinLimit(text, format));
  const isValid = ({ name, detect }: Format) => detect(text) && !('broken' in parseDocument(text, { format: name }));
  return evident.find(isValid) ?? evident.find(({ opening }) => opening?.test(text.slice(0, 1000)));
}
