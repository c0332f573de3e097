import { decode } from '../../compare/decode.js';
import { digestsIn, isDigest } from '../../compare/digest.js';
import { overlapping } from '../../compare/ranges.js';
import type { View } from '../../compare/view.js';
import { maskDocument, stableText } from '../../compare/view.js';
import { isStructured } from '../../formats/document.js';
import type { Document } from '../../formats/format.js';
import { measureMetric } from '../../measure/measure.js';
import { type Contract, type Reading, readingOf } from '../../model/contract.js';
import type { Location } from '../../model/location.js';
import { generalPathOf } from '../../model/location.js';
import { InvalidInput } from '../../model/problem.js';
import type { Limit } from '../../model/schemas/contract.js';
import type { Capture } from '../../model/snapshot.js';
import type { Value } from '../../model/value.js';
import { childOf, childrenOf } from '../../model/value.js';
import { countLineBreaks, listed } from '../../model/wording.js';
import { jsonMasks } from './json-masks.js';
import { jsonPromises } from './json-promises.js';
import { columnsRequired, jsonRequired } from './json-required.js';
import { allEqual, type Masks, type Promises, type Runs } from './proposal.js';
import type { Circumstances } from './shapes.js';
import { keyOf, spotsOf } from './spots.js';
import { textMasks } from './text-masks.js';
import { textPromises } from './text-promises.js';

export interface Inference extends Masks, Promises, Reading {
  maxTokens: Limit;
  /** Whether the masks cover all that differs between the runs. */
  isSteady: boolean;
}

export const HEADROOM = { share: 0.25, tokens: 200 };

function mapRuns<From, To>(samples: Runs<From>[], map: (output: From) => To): Runs<To>[] {
  return samples.map(({ workload, outputs }) => ({ workload, outputs: outputs.map(map) as Runs<To>['outputs'] }));
}

/** The promises, masks and budget that fit what a command printed. `inherited` has what the defaults give. */
export function inferContract(
  samples: Runs<Capture>[],
  inherited: Reading & Pick<Contract, 'tokenizer' | 'volatile'>,
  circumstances: Circumstances,
): Inference {
  const { format } = inherited;
  const documents = mapRuns(samples, (capture): Document => {
    const decoded = decode(capture, inherited);
    if ('broken' in decoded)
      throw new InvalidInput(`Stdout is not ${format}: ${decoded.broken}. A contract needs UTF-8 in one format.`);
    return decoded;
  });
  const values = mapRuns(isStructured(inherited) ? documents : [], ({ json }) => json?.exact ?? null).map((sample) => ({
    ...sample,
    spots: spotsOf(sample.outputs, circumstances),
  }));
  const masks = isStructured(inherited)
    ? jsonMasks(
        values.flatMap(({ spots }) => spots),
        circumstances,
      )
    : textMasks(
        mapRuns(documents, ({ text }) => text),
        circumstances,
      );

  const volatile = [...inherited.volatile, ...masks.volatile.map(({ value }) => value)];
  const views = mapRuns(documents, (document) => maskDocument(document, volatile));
  const promises = isStructured(inherited)
    ? {
        require: [...jsonRequired(values), ...columnsRequired(documents)],
        ...jsonPromises(views.map(({ outputs }) => outputs[0].masked)),
      }
    : textPromises(views);
  const isSteady = samples.every(({ outputs }) =>
    allEqual(outputs.map((capture) => stableText(capture, { ...inherited, volatile }))),
  );
  if (!isSteady) {
    masks.warnings.push(
      'Even with the masks, the runs differ in order, spacing or shape. `check --base` will call the record stale ' +
        'whenever they do: make the output deterministic, or mask more.',
    );
  }
  masks.warnings.push(...unguardedDigests(views.map(({ outputs }) => outputs[0])));
  return { ...readingOf(inherited), ...masks, ...promises, isSteady, maxTokens: ceilingFor(samples, inherited) };
}

function unguardedDigests(views: View[]): string[] {
  const hiddenIn = (exact: Value, masked: Value | undefined, location: Location): string[] => {
    if (exact === masked) return [];
    if (typeof exact !== 'string')
      return childrenOf(exact).flatMap(([step, child]) => hiddenIn(child, childOf(masked, step), [...location, step]));
    const isHidden =
      typeof masked === 'string'
        ? digestsIn(exact).length > digestsIn(masked).length
        : isDigest(exact, keyOf(location)) || digestsIn(exact).length > 0;
    return isHidden ? [generalPathOf(location)] : [];
  };
  const places = views.flatMap(({ json, masked, text, hidden }) =>
    json
      ? hiddenIn(json.exact, masked, [])
      : digestsIn(text)
          .filter((digest) => overlapping(hidden, digest).length > 0)
          .map(({ start }) => `line ${countLineBreaks(text.slice(0, start)) + 1}`),
  );
  if (places.length === 0) return [];
  return [
    `What looks like a digest differs from run to run, so it is masked and unguarded: ${listed([...new Set(places)])}. To guard it, make what it covers the same in every run.`,
  ];
}

function ceilingFor(samples: Runs<Capture>[], scale: Pick<Contract, 'format' | 'tokenizer'>): Limit {
  const ceilings = samples.map(({ workload, outputs }): [string, number] => {
    const sizes = [...new Set(outputs.map(({ stdout }) => stdout))].map((text) => measureMetric(text, 'tokens', scale));
    const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
    // A size that varies will vary by more than a few runs show.
    const wanted = most + 2 * (most - least) + Math.max(most * HEADROOM.share, HEADROOM.tokens);
    const step = 10 ** Math.max(1, Math.floor(Math.log10(wanted)) - 1);
    return [workload, Math.ceil(wanted / step) * step];
  });
  return ceilings.length === 1 ? (ceilings[0]?.[1] as number) : Object.fromEntries(ceilings);
}
