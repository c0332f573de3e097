import { childOf, childrenOf, textOf, type Value } from '../model/value.js';
import { collapseWhitespace } from '../model/wording.js';
import { type Builder, readBy, SyntaxFault } from './builder.js';
import type { Format } from './format.js';
import { type HelpEntry, readHelpPage } from './help-page.js';

export const help: Format = {
  name: 'help',
  extensions: ['help'],
  rank: 40,
  isUntyped: true,
  ...readBy('help page', read),
  detect(text) {
    if (
      !/^[^\w\n]*(usage|synopsis)\b|\b(options|flags|commands)(\b.{0,20}:|[^\w\n]*)$/im.test(text) ||
      /^(#{1,6} \S|```)/m.test(text)
    )
      return undefined;
    const { usage, commands, flags } = readHelpPage(text);
    const listed = commands.length + flags.length;
    if (usage?.isLabelled) return listed > 0 || (usage.start === 0 && /\[-/.test(usage.text)) ? {} : undefined;
    return flags.length >= 3 || flags.some(({ names }) => names.includes('--help')) ? {} : undefined;
  },
  print(page) {
    const [usage, text] = ['usage', 'text'].map((key) => textOf(childOf(page, key) ?? null));
    const commands = childrenOf(childOf(page, 'commands') ?? null).map(
      ([name, about]) => `  ${name}  ${textOf(about)}`,
    );
    const blocks = [
      usage ? [`Usage: ${usage}`] : [],
      text ? [text] : [],
      commands.length > 0 ? ['Commands:', ...commands] : [],
      ['Options:', ...flagLines(childOf(page, 'flags') ?? null)],
    ];
    return `${blocks.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')}\n`;
  },
};

function read(text: string, top: Builder): undefined {
  const { usage, commands, flags, usageFlags, prose } = readHelpPage(text);
  if (!usage?.isLabelled && commands.length + flags.length === 0)
    throw new SyntaxFault('it has no usage line, and lists no flag or command', 0);
  const page = top.add(undefined, {}, 0);
  page.add('usage', usage?.text ?? '', usage?.start ?? 0, usage?.start, usage?.end);
  addEntries(page.add('commands', {}, commands[0]?.start ?? 0), commands);
  const listed = addEntries(page.add('flags', {}, flags[0]?.start ?? 0), flags);
  for (const name of usageFlags) if (!listed.has(name)) listed.add(name, '', flags[0]?.start ?? 0);
  // The prose is scattered over the page; its first paragraph stands for it.
  page.add(
    'text',
    prose.map((paragraph) => paragraph.text).join('\n\n'),
    prose[0]?.start ?? 0,
    undefined,
    prose[0]?.end,
  );
}

/** Each name is a key. The last one of an entry gets its span, so that no text counts twice. */
function addEntries(owner: Builder, entries: HelpEntry[]): Builder {
  const byName = new Map<string, HelpEntry[]>();
  for (const entry of entries)
    for (const name of entry.names) if (!byName.get(name)?.push(entry)) byName.set(name, [entry]);
  for (const [name, all] of byName) {
    const { names, start, end } = all[0] as HelpEntry;
    const about = collapseWhitespace([...new Set(all.map(({ text }) => text))].join(' '));
    const from = start + names.indexOf(name);
    owner.add(name, about, from, from, name === names.at(-1) ? end : from + 1);
  }
  return owner;
}

/** Spellings with one description share a line. */
function flagLines(flags: Value): string[] {
  return childrenOf(flags)
    .reduce<[string, string][]>((lines, [name, value]) => {
      const [last, about] = [lines.at(-1), textOf(value)];
      if (last && about && last[1] === about) last[0] += `, ${name}`;
      else lines.push([String(name), about]);
      return lines;
    }, [])
    .map(([names, about]) => `  ${names}  ${about}`);
}
