import { groupBy } from '../../model/group.js';
import { generalPathOf, type Location } from '../../model/location.js';
import { isEmpty } from '../../model/value.js';
import type { Spot } from './spots.js';

/** With more entries than this, one wider path is written if it selects the same. */
export const MOST_SPELLED_OUT = 4;

/** Paths that select a place and its like: by its last name at any depth, or with a wildcard for one name. */
function widerPaths(location: Location): string[] {
  const names = [...location.keys()].filter((depth) => typeof location[depth] === 'string');
  const anywhere = names.slice(-1).map((depth) => generalPathOf(location.slice(depth)).replace(/^\$\.?/, '$..'));
  return [...names.map((depth) => generalPathOf(location.with(depth, 0))), ...anywhere];
}

/** The paths that would select one of `spots`, or something that holds it. */
function pathsOver(spots: Spot[]): Set<string> {
  const seen = new Map<string, Location>();
  for (const { location } of spots) {
    for (let place = location; !seen.has(generalPathOf(place)); place = place.slice(0, -1))
      seen.set(generalPathOf(place), place);
  }
  return new Set([...seen].flatMap(([path, place]) => [path, ...widerPaths(place)]));
}

/** Few paths that select the `chosen` spots and no other, each with the first spot that it stands for. */
export function pathsFor(chosen: ReadonlySet<Spot>, all: Spot[]): Map<string, Spot> {
  const paths = new Map<string, Spot>();
  if (chosen.size === 0) return paths;
  const tooWide = pathsOver(all.filter((spot) => !chosen.has(spot) && !spot.values.every(isEmpty)));
  const groups = [...groupBy(chosen, ({ location }) => generalPathOf(location))].map(([path, spots]) => ({
    path,
    spots,
    wider: widerPaths((spots[0] as Spot).location).filter((widerPath) => !tooWide.has(widerPath)),
  }));
  const uses = groupBy(
    groups.flatMap(({ wider }) => wider),
    String,
  );
  const reach = (path: string): number => uses.get(path)?.length ?? 0;
  for (const { path, spots, wider } of groups) {
    const [widest] = wider
      .filter((widerPath) => reach(widerPath) > MOST_SPELLED_OUT)
      .sort((a, b) => reach(b) - reach(a));
    const isSpelledOut = tooWide.has(path) && new Set(spots.map((spot) => spot.path)).size <= MOST_SPELLED_OUT;
    for (const spot of spots) {
      const written = widest ?? (isSpelledOut ? spot.path : path);
      if (!paths.has(written)) paths.set(written, spot);
    }
  }
  return paths;
}
