import { setFlagsFromString } from 'node:v8';
import { LIMITS } from '../model/limits.js';

/** V8 lets a large heap grow to four times what is in use. With a large output, it is told to collect sooner. */
export function makeRoomFor(outputBytes: number): void {
  if (outputBytes > LIMITS.largeBytes) setFlagsFromString('--heap-growing-percent=25');
}
