const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;

/** Puts a margin before every line, so that no text can pass for the end of the material, or for an order. */
export function withMargin(label: string, text: string): string {
  return text
    .split(LINE_BREAK)
    .map((line) => `${label}| ${line}`.trimEnd())
    .join('\n');
}
