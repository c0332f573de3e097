import type { Event, ScalarEvent } from 'js-yaml';
import { LIMITS, tooMany } from '../model/limits.js';
import { prebuilt } from '../model/prebuilt.js';
import { InvalidInput } from '../model/problem.js';
import { childrenOf, isObject, mapChildren, printJson, type Value } from '../model/value.js';
import { countOccurrences } from '../model/wording.js';
import {
  type Builder,
  editScalars,
  numberOf,
  printExactly,
  readBy,
  SyntaxFault,
  setMember,
  tooDeep,
} from './builder.js';
import type { Format, Parsed } from './format.js';

const KEY_LINE = /^[ -]*["']?[\w$@./][\w$@./:-]*["']?:( |$)/;
/** Strings in YAML 1.2, but booleans to the many readers of 1.1. */
const OLD_BOOLEAN = /^(?:(yes|on)|no|off)$/i;
/** The characters that aliases may add. */
const MOST_EXPANSION = 4 * 1024 * 1024;

export const yaml: Format = {
  name: 'yaml',
  extensions: ['yaml', 'yml'],
  rank: 45,
  isAlternative: true,
  ...readBy('YAML', (text, top) => new YamlReader(text).read(top)),
  detect(text) {
    // Nearly any text parses as YAML, and what it takes for a comment would go unchecked.
    const lines = text
      .replace(/^---\n(#.*\n)?/gm, '')
      .split('\n')
      .filter((line) => line.trim() !== '');
    const keyed = lines.filter((line) => KEY_LINE.test(line));
    const isNested = keyed.some((line) => /^[ -]/.test(line)) || /^[a-z][\w-]*:\n *- /m.test(text);
    const isClean = lines.every((line) => (/^[ -]/.test(line) || KEY_LINE.test(line)) && !/^[^"'#]*\S +#/.test(line));
    const items = lines.filter((line) => /^ *- /.test(line) && !KEY_LINE.test(line));
    const isMostlyData = keyed.length >= 2 && 2 * (keyed.length + items.length) > lines.length;
    return KEY_LINE.test(lines[0] ?? '') && isNested && isClean && isMostlyData ? {} : undefined;
  },
  print: (value) =>
    printExactly(value, (plain) => prebuilt('js-yaml').dump(plain, { noRefs: true, lineWidth: -1, seqNoIndent: true })),
  edit: editScalars((value, written) => (written.startsWith('*') ? undefined : printJson(value))),
};

class YamlReader {
  private readonly library = prebuilt('js-yaml');
  private readonly anchors = new Map<string, Value>();
  private readonly misread = new Map<string, Value>();
  private events: Event[] = [];
  private next = 0;
  private expansion = 0;
  /** The end of what was read last. */
  private position = 0;

  constructor(private readonly text: string) {}

  read(top: Builder): Pick<Parsed, 'misread'> {
    const { text, library } = this;
    // The library holds all its events at once, and each of these characters may start one.
    const most = LIMITS.jsonValues / 2;
    if ([...'\n,[{'].reduce((sum, char) => sum + countOccurrences(text, char), 0) > most)
      throw tooMany('The YAML holds', most, 'lines and separators');
    try {
      this.events = library.parseEvents(text, { maxDepth: LIMITS.jsonDepth + 2 });
    } catch (error) {
      if (!(error instanceof library.YAMLException)) throw error;
      throw /maxDepth/.test(error.reason) ? tooDeep('YAML') : new SyntaxFault(error.reason, error.mark?.position);
    }
    if (this.events.length === 0) throw new SyntaxFault('it is empty');
    // Each document is its opening event, one node and its closing event.
    for (; this.next++ < this.events.length; this.next++) {
      this.anchors.clear();
      this.node(top);
    }
    return { misread: this.misread };
  }

  private node(owner: Builder, key?: string, keyStart?: number): void {
    const { EVENT_ID, COLLECTION_STYLE } = this.library;
    const event = this.events[this.next++] as Exclude<Event, { type: 1 | 6 }>;
    const anchor = this.text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) {
      const [value, start] = [this.anchors.get(anchor), event.anchorStart - 1];
      if (value === undefined) throw new SyntaxFault(`the alias *${anchor} has no anchor before it`, start);
      this.position = event.anchorEnd;
      owner.add(key, this.copy(value, 0), keyStart ?? start, start, this.position);
      return;
    }

    // An application's own tag is part of the value.
    const tag = this.text.slice(event.tagStart, event.tagEnd);
    const isOwnTag = /^![^!]/.test(tag);
    const parent = isOwnTag ? owner.add(key, {}, keyStart ?? event.tagStart, event.tagStart) : owner;
    const [name, nameStart] = isOwnTag ? [tag, event.tagStart] : [key, keyStart];
    let added: Builder;
    if (event.type === EVENT_ID.SCALAR) {
      const start = this.pass(event);
      added = parent.add(name, this.scalar(event, tag, key), nameStart ?? start, start, this.position);
    } else {
      const isList = event.type === EVENT_ID.SEQUENCE;
      this.position = event.start;
      added = parent.add(name, isList ? [] : {}, nameStart ?? event.start, event.start);
      while (this.events[this.next]?.type !== EVENT_ID.POP) isList ? this.node(added) : this.member(added);
      this.next++;
      if (event.style === COLLECTION_STYLE.FLOW)
        this.position = this.text.indexOf(isList ? ']' : '}', this.position) + 1;
      added.extendTo(this.position);
      merge(added.value);
    }
    if (anchor) this.anchors.set(anchor, isOwnTag ? parent.value : added.value);
  }

  private member(map: Builder): void {
    const event = this.events[this.next++] as Event;
    if (event.type !== this.library.EVENT_ID.SCALAR) throw new SyntaxFault('a key is not plain text', this.position);
    const start = this.pass(event);
    this.node(map, this.library.getScalarValue(this.text, event), start);
  }

  /** Moves to the end of a scalar, and returns its start, quotes and block header included. */
  private pass({ style, valueStart, valueEnd }: ScalarEvent): number {
    const { PLAIN, LITERAL_BLOCK, FOLDED_BLOCK } = this.library.SCALAR_STYLE;
    if (valueStart < 0) return this.position;
    if (style === LITERAL_BLOCK || style === FOLDED_BLOCK) {
      const start = this.text.indexOf(style === LITERAL_BLOCK ? '|' : '>', this.position);
      this.position = start + this.text.slice(start, valueEnd).trimEnd().length;
      return start;
    }
    const quote = style === PLAIN ? 0 : 1;
    this.position = valueEnd + quote;
    return valueStart - quote;
  }

  private scalar(event: ScalarEvent, tag: string, key = ''): Value {
    const { CORE_SCHEMA, SCALAR_STYLE, getScalarValue } = this.library;
    const written = getScalarValue(this.text, event);
    const isTyped = tag ? /^!!(int|float|bool|null)$/.test(tag) : event.style === SCALAR_STYLE.PLAIN;
    if (!isTyped) return written;
    const oldBoolean = written.length <= 3 && OLD_BOOLEAN.exec(written);
    if (oldBoolean) this.misread.set(`${key}\n${written}`, oldBoolean[1] !== undefined);
    const value = CORE_SCHEMA.resolveImplicitScalarTag(written).value as Value;
    if (typeof value !== 'number') return value;
    // JSON has no infinity, and a double does not hold every hexadecimal number.
    if (/^[-+]?[\d.]*\d[\d.]*(e[-+]?\d+)?$/i.test(written)) return numberOf(written.replace(/^\+/, ''));
    return Number.isSafeInteger(value) ? value : written;
  }

  private copy(value: Value, depth: number): Value {
    this.expansion += typeof value === 'string' ? value.length + 4 : 4;
    if (this.expansion > MOST_EXPANSION)
      throw new InvalidInput('The aliases of the YAML stand for more than 4 MiB. Check it as `format: text`.');
    if (depth > LIMITS.yamlDepth) throw tooDeep('YAML');
    const own = Array.isArray(value) ? [...value] : isObject(value) ? { ...value } : value;
    return mapChildren(own, (child) => this.copy(child, depth + 1));
  }
}

/** `<<` gives a map the members that it lacks from one or more others. */
function merge(map: Value): void {
  if (!isObject(map) || !Object.hasOwn(map, '<<')) return;
  const sources = [map['<<']].flat();
  if (!sources.every(isObject)) return;
  delete map['<<'];
  for (const source of sources)
    for (const [name, value] of childrenOf(source)) if (!Object.hasOwn(map, name)) setMember(map, String(name), value);
}
