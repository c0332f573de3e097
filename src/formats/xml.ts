import { prebuilt } from '../model/prebuilt.js';
import { childrenOf, textOf, type Value } from '../model/value.js';
import { type Builder, editScalars, readBy, SyntaxFault } from './builder.js';
import type { Format } from './format.js';

interface OpenElement {
  builder: Builder;
  /** Its children, by name. */
  lists?: Map<string, Builder>;
  text: string;
  textStart?: number;
  textEnd?: number;
}

export const xml: Format = {
  name: 'xml',
  extensions: ['xml'],
  rank: 30,
  opening: /^<\?xml\s/,
  isUntyped: true,
  ...readBy('XML', read),
  // A prompt in one pair of tags is better read as text.
  detect: (text) => (/^\s*(<\?xml\s|<[\w:.-]+(\s[^<>]*)?(\/>|>\s*<))/.test(text) ? {} : undefined),
  mapStrings: (text, map) =>
    text.replace(/[^<>"]+/g, (part) => map(part).replaceAll('<', '&lt;').replaceAll('>', '&gt;')),
  print: (value) =>
    childrenOf(value)
      .map(([name, root]) => printElement(String(name), root, ''))
      .join(''),
  edit: editScalars((value, written) => (written.includes('<') ? undefined : escaped(value))),
};

function read(text: string, top: Builder): undefined {
  const parser = new (prebuilt('saxes').SaxesParser)();
  const document = top.add(undefined, {}, 0);
  const open: OpenElement[] = [];
  let tagEnd = 0;

  parser.on('error', ({ message }) => {
    const reason = message.replace(/^[\d:]+ |\.$/g, '');
    const isEntity = reason === 'undefined entity';
    throw new SyntaxFault(
      isEntity ? 'it uses an entity, and none is expanded from a DTD' : reason,
      parser.position - 1,
    );
  });
  parser.on('opentagstart', ({ name }) => {
    const start = text.lastIndexOf('<', parser.position - 1);
    const parent = open.at(-1);
    if (parent) parent.lists ??= new Map();
    if (parent && !parent.lists?.has(name)) parent.lists?.set(name, parent.builder.add(name, [], start));
    open.push({ builder: (parent?.lists?.get(name) ?? document).add(name, {}, start), text: '' });
  });
  parser.on('attribute', ({ name, value }) => {
    const end = parser.position - 1;
    const valueStart = text.lastIndexOf(text.charAt(end), end - 1) + 1;
    open.at(-1)?.builder.add(`@${name}`, value, text.lastIndexOf(name, valueStart), valueStart, end);
  });
  parser.on('opentag', () => {
    tagEnd = parser.position;
  });
  const addText = (piece: string, end: number): void => {
    const element = open.at(-1);
    if (!element || (element.text === '' && piece.trim() === '')) return;
    element.text += piece;
    element.textStart ??= tagEnd;
    element.textEnd = end;
  };
  parser.on('text', (piece) => addText(piece, parser.position - 1));
  parser.on('cdata', (piece) => addText(piece, parser.position));
  parser.on('closetag', () => {
    const { builder, lists, text: own, textStart, textEnd } = open.pop() as OpenElement;
    // Between children, whitespace is layout.
    const words = lists ? own.replace(/\s+/g, ' ').trim() : own.trim();
    if (textStart !== undefined) builder.add('#text', words, textStart, textStart, textEnd);
    tagEnd = parser.position;
    builder.extendTo(tagEnd);
  });
  parser.write(text).close();
}

function escaped(value: Value): string {
  return textOf(value).replace(/[&<>"'\n\t\r]/g, (char) => `&#${char.charCodeAt(0)};`);
}

function printElement(name: string, element: Value, indent: string): string {
  let [attributes, text, children] = ['', '', ''];
  for (const [step, value] of childrenOf(element)) {
    const key = String(step);
    if (key.startsWith('@')) attributes += ` ${key.slice(1)}="${escaped(value)}"`;
    else if (key === '#text') text = escaped(value);
    else for (const [, child] of childrenOf(value)) children += printElement(key, child, `${indent}  `);
  }
  const content = children ? `${text}\n${children}${indent}` : text;
  return `${indent}<${name}${attributes}${content ? `>${content}</${name}>` : '/>'}\n`;
}
