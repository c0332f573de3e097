const WORDS = (
  'anchor basket candle desert engine forest garden harbor island jacket kettle ladder magnet needle orchard pencil ' +
  'quarry ribbon saddle tunnel valley walnut yellow zipper bridge copper dragon falcon ginger hammer lantern marble'
).split(' ');

/** The same seed gives the same choices, so a seed is all that it takes to repeat a case. */
export class Random {
  private serial = 100;

  constructor(private state: number) {}

  /** A whole number from 0 to `count - 1`. */
  below(count: number): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) % count;
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<T>(options: readonly T[]): T {
    return options[this.below(options.length)] as T;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.map(() => left.splice(this.below(left.length), 1)[0] as T);
  }

  /** Up to `most` different options. */
  some<T>(options: readonly T[], most: number): T[] {
    return this.shuffled(options).slice(0, this.below(most + 1));
  }

  times<T>(least: number, most: number, make: () => T): T[] {
    return Array.from({ length: least + this.below(most - least + 1) }, make);
  }

  /** A number that this case has not used. */
  fresh(): number {
    return this.serial++;
  }

  words(count: number): string {
    return Array.from({ length: count }, () => this.pick(WORDS)).join(' ');
  }

  /** A word that this case has not used. */
  name(): string {
    return `${this.pick(WORDS)}${this.fresh()}`;
  }

  digest(): string {
    return `f${this.below(2 ** 24).toString(16)}${this.fresh()}`;
  }
}
