/** Undefined for what is not JSON, such as prose or a file that was cut off. */
export function tryJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
