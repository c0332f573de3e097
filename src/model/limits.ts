/** What the tool refuses to go past, so that no input can exhaust its stack or memory. */
export const LIMITS = {
  outputBytes: 64 * 1024 * 1024,
  jsonDepth: 512,
  jsonValues: 5_000_000,
  /** A number that a double would round takes the memory of this many values. */
  valuesPerExactNumber: 5,
  yamlBytes: 1024 * 1024,
  yamlAliases: 100,
  patternInstructions: 5000,
  stderrBytes: 4096,
} as const;
