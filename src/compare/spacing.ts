export interface SpacedLine {
  /** Masked, with whitespace collapsed. */
  text: string;
  /** `text` with the tabs that count. */
  cells: string;
  /** Equal for two lines that are indented alike. */
  indent: string;
}

/** Where a line stands among the others, as far as that carries meaning. */
interface Position<Line> {
  indent: string;
  /** The nearest line above that this one is nested in. */
  parent?: Line;
  /** Whether a tab within the line counts. */
  isVerbatim: boolean;
}

/** Is given each line that is not blank, in order, with its text as printed. */
type Nesting<Line> = (line: Line, printed: string) => Position<Line>;

/** One stand-in for the indentation of every line that goes on in a column. */
const IN_COLUMN = '… ';

const indentOf = (printed: string): string => (/^[ \t]*/.exec(printed) as string[])[0] as string;

/** Keeps the lines that are still open. A line that `opens` is the parent of the deeper ones after it. */
function openLines<Line>(): (line: Line, width: number, opens: boolean) => { parent?: Line; depth: number } {
  const open: { line: Line; width: number }[] = [];
  return (line, width, opens) => {
    while ((open.at(-1)?.width ?? -1) >= width) open.pop();
    const place = { parent: open.at(-1)?.line, depth: open.length };
    if (opens) open.push({ line, width });
    return place;
  };
}

/** In plain text, all indentation counts, except that a line which goes on in a column moves with that column. */
export function textNesting<Line extends SpacedLine>(): Nesting<Line> {
  const nest = openLines<Line>();
  let row = '';
  return (line, printed) => {
    const indent = indentOf(printed);
    const { length } = indent;
    const isInColumn = length > indentOf(row).length + 2 && /^ {2}\S/.test(row.slice(length - 2));
    if (!isInColumn) row = printed;
    // Numbers that are aligned to the right only look nested.
    const { parent } = nest(line, length, length === 0 || !/^\d+\s/.test(line.text));
    return { indent: isInColumn ? IN_COLUMN : indent, parent, isVerbatim: true };
  };
}

/** In Markdown, the depth of a list item counts, however wide its indentation, and so does all of it in fenced code. */
export function markdownNesting<Line extends SpacedLine>(): Nesting<Line> {
  const nestItem = openLines<Line>();
  let fence: { mark: string; width: number; nest: Nesting<Line> } | undefined;
  return (line, printed) => {
    const mark = /^(`{3,}(?!.*`)|~{3,})/.exec(line.text)?.[0];
    const width = indentOf(printed).replaceAll('\t', '    ').length;
    if (fence && !(mark === line.text && mark.startsWith(fence.mark)))
      return fence.nest(line, printed.slice(Math.min(fence.width, indentOf(printed).length)));
    fence = mark && !fence ? { mark, width, nest: textNesting() } : undefined;
    const isItem = /^([-*+]|\d+[.)]) /.test(line.text);
    if (!isItem && width > 0) return { indent: '', isVerbatim: false };
    const { parent, depth } = nestItem(line, width, isItem);
    return { indent: ' '.repeat(2 * depth), parent, isVerbatim: false };
  };
}

/** The words of a line, with each gap that holds a tab as one tab. */
export function withTabs(printed: string): string {
  return printed.trim().replace(/\s+/g, (gap) => (gap.includes('\t') ? '\t' : ' '));
}

/** The shape of a line's first word: `a-0` for `T-40`. */
const leadOf = (text: string): string =>
  (text.split(' ', 1)[0] as string)
    .replace(/[\p{L}\d]+/gu, (word) => (/\d/.test(word) ? '0' : 'a'))
    .replace(/=.*/, '=');

const isOfProse = (lead: string): boolean => /^(`|["(*_]*a(['’-]a)*[.,;!?")*_]*$)/.test(lead);

/** Whether two lines are entries of a list, not wrapped prose: one like word each, or led by like ids, labels or bullets. */
function areEntries(above: string | undefined, line: string): boolean {
  if (above === undefined) return false;
  const [first, second] = [leadOf(above), leadOf(line)];
  if (!above.includes(' ') && !line.includes(' ')) return isOfProse(first) === isOfProse(second);
  return first === second && !isOfProse(first);
}

/** For lines with the same words. A word that starts a line on one side only was rewrapped, unless it starts an entry. */
export function isSameSpacing(left: readonly SpacedLine[], right: readonly SpacedLine[]): boolean {
  const cellsOf = (lines: readonly SpacedLine[]): string => lines.map(({ cells }) => cells).join(' ');
  return cellsOf(left) === cellsOf(right) && keepsLines(left, right) && keepsLines(right, left);
}

function keepsLines(left: readonly SpacedLine[], right: readonly SpacedLine[]): boolean {
  let [index, ahead] = [0, 0];
  return left.every((line, at) => {
    for (; ahead < 0; index++) ahead += (right[index] as SpacedLine).text.length + 1;
    const isAlike =
      ahead > 0 ? !areEntries(left[at - 1]?.text, line.text) : (right[index] as SpacedLine).indent === line.indent;
    ahead -= line.text.length + 1;
    return isAlike;
  });
}
