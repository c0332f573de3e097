import { resolve } from 'node:path';

/**
 * An esbuild plugin. esbuild makes a chunk for each set of entry points that share a module, and Node pays for every
 * file that it loads. So each entry point, and each `import()` of our own code, first imports `modules`. All that
 * those need then lands in one chunk.
 */
export function oneCore(modules) {
  const imports = modules.map((file) => `import ${JSON.stringify(resolve(file))};`).join('');
  const namespace = 'after-core';
  return {
    name: 'one-core',
    setup(build) {
      build.onResolve({ filter: /^(\.|src\/|scripts\/)/ }, ({ path, kind, importer, resolveDir }) => {
        const isEntry = kind === 'entry-point' || (kind === 'dynamic-import' && !importer.includes('node_modules'));
        if (isEntry) return { path: resolve(resolveDir, path), namespace };
      });
      build.onLoad({ filter: /./, namespace }, ({ path }) => ({
        contents: `${imports} export * from ${JSON.stringify(path)};`,
        resolveDir: '.',
      }));
    },
  };
}
