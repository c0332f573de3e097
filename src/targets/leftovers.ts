/** What a command has to end or remove, however it ends. */
export interface Leftovers {
  /** The leaders of process groups. */
  groups: number[];
  folders: string[];
}

let watcher: ((leftovers: Leftovers) => void) | undefined;

class WatchedSet<T> extends Set<T> {
  override add(value: T): this {
    super.add(value);
    tell();
    return this;
  }

  override delete(value: T): boolean {
    const wasThere = super.delete(value);
    tell();
    return wasThere;
  }
}

/** Each target leads a process group of its own, which a terminal's Ctrl-C does not reach. */
export const groups = new WatchedSet<number>();
export const folders = new WatchedSet<string>();

function tell(): void {
  watcher?.({ groups: [...groups], folders: [...folders] });
}

export function watchLeftovers(onChange: (leftovers: Leftovers) => void): void {
  watcher = onChange;
}
