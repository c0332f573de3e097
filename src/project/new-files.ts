import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Creates files and folders, in place of others only when told to, and can take it all back. */
export class NewFiles {
  /** The files and folders to tell the user about. */
  readonly written: string[] = [];
  private readonly created: string[] = [];
  private readonly replaced = new Map<string, Buffer>();

  /** Answers for `path` if it is not there yet, whoever goes on to create it. */
  claim(path: string): void {
    if (!existsSync(path)) this.created.push(path);
  }

  folder(path: string): void {
    const outermost = mkdirSync(path, { recursive: true });
    if (outermost) this.created.push(outermost);
  }

  write(root: string, file: string, content: string | Buffer): void {
    const path = join(root, file);
    this.folder(dirname(path));
    writeFileSync(path, content, { flag: 'wx' });
    this.created.push(path);
    this.written.push(path);
  }

  replace(root: string, file: string, content: string): void {
    const path = join(root, file);
    this.replaced.set(path, readFileSync(path));
    writeFileSync(path, content);
  }

  undo(): void {
    for (const [path, content] of this.replaced) writeFileSync(path, content);
    this.replaced.clear();
    for (const path of this.created.splice(0).reverse()) rmSync(path, { recursive: true, force: true });
  }
}
