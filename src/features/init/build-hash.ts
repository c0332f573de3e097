import { digestsIn } from '../../compare/digest.js';

const ASKS_VERSION = /^(?:--)?version$/;
const BUILD_HASH = /(?:commit|revision|\brev|build|git)[\w ]{0,8}\W{1,24}[0-9a-f]{7,64}\b/gi;

/** Whether a command prints its version, and no hash but the commit that it was built from, which every release changes. */
export function hashesOnlyItsBuild(args: readonly string[], texts: string[]): boolean {
  return (
    ASKS_VERSION.test(args[0] ?? '') &&
    texts.every((text) => text.search(BUILD_HASH) >= 0 && digestsIn(text.replace(BUILD_HASH, '')).length === 0)
  );
}
