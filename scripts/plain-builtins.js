import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

/**
 * An esbuild plugin. To `import` a module of its own, Node reads all its exports, which loads the parts that `require`
 * leaves for later, such as Web Crypto. So the bundle requires these modules, and reads the exports that it uses.
 */
export const plainBuiltins = {
  name: 'plain-builtins',
  setup(build) {
    const namespace = 'builtin';
    build.onResolve({ filter: /^node:(crypto|fs|util|net|buffer|process)$/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace } : undefined,
    );
    build.onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: [
        `const exported = (name) => require('${path}')[name];`,
        `export default require('${path}');`,
        ...Object.keys(require(path)).map((name) => `export const ${name} = /* @__PURE__ */ exported('${name}');`),
      ].join('\n'),
    }));
  },
};
