import { createRequire } from 'node:module';

/** What oclif requires as it starts, and uses only for help, errors, plugins and spinners. */
const OF_OCLIF = [
  'clean-stack',
  'cli-spinners',
  'ejs',
  'lilconfig',
  'minimatch',
  'semver',
  'string-width',
  'tinyglobby',
  'widest-line',
  'wrap-ansi',
];
/** Of these we only call functions, and a check of an unchanged output calls none. */
const OURS = ['diff', 'json-diff-ts', 'jsonc-parser', 'picomatch/posix.js'];

const sourceOf = (names) => names.map((name) => `exports['${name}'] = () => require('${name}');`).join('');

const standIn = (library) => `/* @__PURE__ */ new Proxy(() => {}, {
  get: (_, key) => (key === '__esModule' ? false : ${library}[key]),
  apply: (_, self, args) => ${library}(...args),
})`;

/** The prebuilt modules that hold the libraries: their names, sources, and where they resolve. */
export const ON_DEMAND = [
  ['oclif-libraries', sourceOf(OF_OCLIF), 'node_modules/@oclif/core'],
  ['libraries', sourceOf(OURS), '.'],
];

/** An esbuild plugin. It puts a stand-in in the place of each library, which loads it when it is first used. */
export const onDemand = {
  name: 'on-demand',
  setup(build) {
    const anyOf = (names) => new RegExp(`^(${names.join('|')})$`);
    build.onResolve({ filter: /^#prebuilt\// }, () => ({ external: true }));

    build.onResolve({ filter: anyOf(OF_OCLIF) }, ({ path, importer, kind }) =>
      importer.includes('/@oclif/') ? { path, namespace: 'of-oclif', suffix: `?${kind}` } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'of-oclif' }, ({ path, suffix }) => {
      const library = `require('#prebuilt/oclif-libraries')['${path}']()`;
      // An `import` lists the exports at once. Only the plugins have one, and they load when they are needed.
      return { contents: `module.exports = ${suffix === '?require-call' ? standIn(library) : library};` };
    });

    build.onResolve({ filter: anyOf(OURS) }, ({ path }) => ({ path, namespace: 'ours' }));
    build.onLoad({ filter: /./, namespace: 'ours' }, ({ path }) => ({
      contents: [
        `let loaded; const library = () => (loaded ??= require('#prebuilt/libraries')['${path}']());`,
        `export default ${standIn('library()')};`,
        ...Object.keys(createRequire(import.meta.url)(path)).map(
          (name) => `export const ${name} = (...args) => library().${name}(...args);`,
        ),
      ].join('\n'),
    }));
  },
};
