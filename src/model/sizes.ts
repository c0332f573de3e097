export const TOKENIZERS = ['o200k_base', 'cl100k_base'] as const;

export type Tokenizer = (typeof TOKENIZERS)[number];

export const METRICS = ['bytes', 'chars', 'lines', 'tokens', 'compactChars'] as const;

export type Metric = (typeof METRICS)[number];

export type Sizes = Record<Metric, number>;

/** The metrics that a budget section names, each with its setting. */
export function namedMetrics<T>(section: Partial<Record<Metric, T>> | undefined): [Metric, T][] {
  return METRICS.flatMap((metric) => (section?.[metric] === undefined ? [] : [[metric, section[metric]]]));
}

/** How much work a fixture holds: a count, or one for each named unit. */
export type Units = number | Record<string, number>;
