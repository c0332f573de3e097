const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, magenta: 35, cyan: 36 } as const;

export type Style = keyof typeof CODES;

export type Paint = (style: Style, text: string) => string;

export function painter(color: boolean): Paint {
  return (style, text) => (color && text !== '' ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text);
}

export const OUTCOME_STYLE = { pass: 'green', review: 'yellow', fail: 'red', invalid: 'magenta', note: 'dim' } as const;

/** Pads each column to its widest cell. `paintCell` runs after padding, since colour codes have no width. */
export function alignColumns(
  rows: string[][],
  rightAligned: readonly number[],
  paintCell: (cell: string, row: number, column: number) => string = (cell) => cell,
): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0),
  );
  return rows.map((cells, row) =>
    cells
      .map((cell, column) => {
        const padding = ' '.repeat((widths[column] ?? 0) - cell.length);
        return rightAligned.includes(column)
          ? padding + paintCell(cell, row, column)
          : paintCell(cell, row, column) + padding;
      })
      .join('  ')
      .trimEnd(),
  );
}
