/** What oclif requires as it starts, and uses only for help, errors, plugins and spinners. */
const LIBRARIES = [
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

/** The source of the module `#prebuilt/oclif-libraries`, which holds them. */
export const OCLIF_LIBRARIES = LIBRARIES.map((name) => `exports['${name}'] = () => require('${name}');`).join('');

/** An esbuild plugin. oclif gets a stand-in for each of the libraries, which loads it when it is first used. */
export const lazyOclif = {
  name: 'lazy-oclif',
  setup(build) {
    const namespace = 'on-demand';
    build.onResolve({ filter: /^#prebuilt\// }, () => ({ external: true }));
    build.onResolve({ filter: new RegExp(`^(${LIBRARIES.join('|')})$`) }, ({ path, importer, kind }) =>
      importer.includes('/@oclif/') ? { path, namespace, suffix: `?${kind}` } : undefined,
    );
    build.onLoad({ filter: /./, namespace }, ({ path, suffix }) => {
      const library = `require('#prebuilt/oclif-libraries')['${path}']()`;
      const standIn = `new Proxy(() => {}, {
        get: (_, key) => (key === '__esModule' ? false : ${library}[key]),
        apply: (_, self, args) => ${library}(...args),
      })`;
      // An `import` lists the exports at once. Only the plugins have one, and they load when they are needed.
      return { contents: `module.exports = ${suffix === '?require-call' ? standIn : library};` };
    });
  },
};
