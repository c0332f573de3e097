import './install.js';
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { noticesOf } from './notices.js';
import { ON_DEMAND, onDemand } from './on-demand.js';
import { oneCore } from './one-core.js';
import { plainBuiltins } from './plain-builtins.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
// Imported only now that they are installed.
const { build } = await import('esbuild');
const { Ajv } = await import('ajv');
const { default: standaloneCode } = await import('ajv/dist/standalone/index.js');

const forNode = { bundle: true, platform: 'node', target: 'node20', format: 'esm', logLevel: 'error' };
/** What the inlined libraries need: their ES modules, and `require` for those that have none. */
const withLibraries = {
  ...forNode,
  mainFields: ['module', 'main'],
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
  },
};

/** The files whose code or data is in dist/. */
const inlined = [];

async function buildForUsers(options) {
  const { metafile } = await build({ ...options, metafile: true });
  for (const { inputs } of Object.values(metafile.outputs))
    inlined.push(...Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0));
}

/** Bundles CommonJS source into a module that src/model/prebuilt.ts loads on demand. */
function prebuild(name, contents, resolveDir = '.') {
  const stdin = { contents, resolveDir };
  const options = { ...forNode, mainFields: ['module', 'main'], format: 'cjs', minify: true };
  return buildForUsers({ ...options, stdin, outfile: `dist/prebuilt/${name}.cjs` });
}

function validatorCode(schema, options) {
  const ajv = new Ajv({ ...options, keywords: ['expected', 'asTyped'], code: { source: true } });
  return standaloneCode(ajv, ajv.compile(schema));
}

/** With each distinct map and union as a function of its own, a run compiles only those that its files use. */
function withSharedParts(schema) {
  const parts = new Map();
  const share = (key, part) => {
    if (key === '' || !(part?.type === 'object' || Array.isArray(part?.anyOf))) return part;
    const text = JSON.stringify(part);
    if (!parts.has(text)) parts.set(text, [`part${parts.size}`, part]);
    return { $ref: `#/definitions/${parts.get(text)[0]}` };
  };
  return { ...JSON.parse(JSON.stringify(schema), share), definitions: Object.fromEntries(parts.values()) };
}

/** An editor reads the 5 in `[--limit, 5]` as a number, and must not flag it. */
function forEditors(schema) {
  const scalar = { anyOf: ['string', 'number', 'boolean'].map((type) => ({ type })) };
  return JSON.parse(JSON.stringify(schema, (_, part) => (part?.asTyped ? scalar : part)));
}

/** Puts what the index of rules says in the places that the schemas leave for it. */
async function withRules(schemas) {
  await build({ ...withLibraries, entryPoints: ['src/rules/shared/registry.ts'], outfile: 'build/rules.js' });
  const { RULES } = await import('../build/rules.js');
  const severityOf = ({ id, mildest }) => [
    id,
    {
      type: 'string',
      enum: ['fail', 'review', ...(mildest ? [] : ['note', 'off'])],
      description: `The severity of ${id}.`,
    },
  ];
  const parts = new Map([
    ['$ruleIds', RULES.map(({ id }) => id)],
    ['$ruleSeverities', Object.fromEntries(RULES.filter(({ isFixed }) => !isFixed).map(severityOf))],
  ]);
  return JSON.parse(JSON.stringify(schemas), (_, part) => parts.get(part) ?? part);
}

/** Each file format has one source, from which come its JSON Schema and its compiled validators. */
async function buildSchemas() {
  await build({ ...forNode, entryPoints: ['src/model/schemas/index.ts'], outfile: 'build/schemas.js' });
  await build({ ...withLibraries, entryPoints: ['src/formats/document.ts'], outfile: 'build/formats.js' });
  const { FORMAT_NAMES } = await import('../build/formats.js');
  const withNames = (key, value) => (key === 'enum' && value === 'formats' ? FORMAT_NAMES : value);
  const SCHEMAS = JSON.parse(JSON.stringify((await import('../build/schemas.js')).SCHEMAS, withNames));
  mkdirSync('schemas');
  for (const [kind, schema] of Object.entries(await withRules(SCHEMAS))) {
    const without = (keyword) => (key, value) => (key === keyword && typeof value === 'string' ? undefined : value);
    const published = { $schema: 'http://json-schema.org/draft-07/schema#', ...forEditors(schema) };
    writeFileSync(`schemas/${kind}.schema.json`, `${JSON.stringify(published, without('expected'), 2)}\n`);
    const bare = JSON.parse(JSON.stringify(schema, without('description')));
    await prebuild(`${kind}-test`, validatorCode(withSharedParts(bare), { messages: false, inlineRefs: false }));
    await prebuild(`${kind}-errors`, validatorCode(bare, { allErrors: true, verbose: true }));
  }
}

/** js-tiktoken's tables, packed so that a run reads one buffer instead of decoding 200,000 tokens. */
async function buildEncodings() {
  await build({ ...forNode, entryPoints: ['src/measure/ranks.ts'], outfile: 'build/ranks.js' });
  const { Ranks } = await import('../build/ranks.js');
  for (const name of ['o200k_base', 'cl100k_base']) {
    const { default: table } = await import(`js-tiktoken/ranks/${name}`);
    inlined.push(`node_modules/js-tiktoken/ranks/${name}`);
    const tokens = [];
    for (const line of table.bpe_ranks.trim().split('\n')) {
      const [, firstRank, ...words] = line.split(' ');
      for (const [index, word] of words.entries()) tokens[Number(firstRank) + index] = Buffer.from(word, 'base64');
    }
    writeFileSync(`dist/prebuilt/${name}.bin`, Ranks.pack(tokens));
    writeFileSync(
      `dist/prebuilt/${name}.cjs`,
      `exports.pattern = ${JSON.stringify(table.pat_str)};\n` +
        `exports.packedRanks = require('node:fs').readFileSync(require.resolve('./${name}.bin'));\n`,
    );
  }
}

/** Loading a few bundled files takes half as long as resolving several hundred modules. */
function bundle() {
  return buildForUsers({
    ...withLibraries,
    entryPoints: {
      main: 'src/main.ts',
      commands: 'src/commands/named.ts',
      'all-commands': 'scripts/all-commands.js',
      index: 'src/index.ts',
      vitest: 'src/vitest.ts',
      action: 'src/github/main.ts',
    },
    outdir: 'dist',
    splitting: true,
    minify: true,
    // The same code as ES modules, which V8 parses once instead of twice.
    alias: { yaml: './node_modules/yaml/browser/index.js' },
    external: ['typescript', 'vitest'],
    legalComments: 'eof',
    plugins: [
      onDemand,
      plainBuiltins,
      oneCore(['src/features/check.ts', 'src/render/render.ts', 'src/render/report/report.ts', 'src/render/text.ts']),
    ],
  });
}

for (const folder of ['build', 'dist', 'schemas']) rmSync(folder, { recursive: true, force: true });
await buildSchemas();
await buildEncodings();
for (const library of ['re2js', 'marked', 'saxes', 'js-yaml', 'csv-parse/sync', 'string-width', '@toon-format/toon'])
  await prebuild(library, `module.exports = require('${library}');`);
await prebuild('entities', "module.exports = require('entities/decode');");
for (const module of ON_DEMAND) await prebuild(...module);
await bundle();
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesOf(inlined));
execFileSync('node_modules/.bin/tsc', { stdio: ['ignore', process.stderr, process.stderr] });
