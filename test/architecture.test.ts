import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { REPO } from './support/project.js';

/** Each folder may import only from those before it. */
const PURE = [
  'model',
  'formats',
  'compare',
  'measure',
  'obligations',
  'reader',
  'rules',
  'judge',
  'render',
  'analysis',
];
const LAYERS = [...PURE, 'project', 'targets', 'baselines', 'pipeline'];

const sources = readdirSync(join(REPO, 'src'), { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => {
    const text = readFileSync(join(REPO, 'src', file), 'utf8');
    const imports = [...text.matchAll(/(?:from |import\(?\s*)'([^']+)'/g)].map(([, name]) => name);
    return { file, folder: file.split('/')[0], text, imports };
  });

test('data flows one way', () => {
  const backwards = sources.flatMap(({ file, folder, imports }) =>
    imports
      .filter((name) => name.startsWith('.'))
      .map((name) => posix.join(posix.dirname(file), name).split('/')[0])
      .filter((target) =>
        LAYERS.includes(folder)
          ? !LAYERS.slice(0, LAYERS.indexOf(folder) + 1).includes(target)
          : target === 'commands' && folder !== 'commands' && file !== 'main.ts',
      )
      .map((target) => `${file} imports from ${target}`),
  );
  expect(backwards).toEqual([]);
});

test('no import leads back to its file', () => {
  const importsOf = new Map(
    sources.map(({ file, imports }) => [
      file,
      imports
        .filter((name) => name.startsWith('.'))
        .map((name) => posix.join(posix.dirname(file), name).replace(/js$/, 'ts')),
    ]),
  );
  const [circles, done] = [[], new Set()];
  const visit = (file, path) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(' > '));
    else if (!done.has(file)) for (const next of importsOf.get(file) ?? []) visit(next, [...path, file]);
    done.add(file);
  };
  for (const { file } of sources) visit(file, []);
  expect(circles).toEqual([]);
});

test('each type name means one thing', () => {
  // The library gives its public types the names of those that they narrow.
  const declared = sources
    .filter(({ file }) => file !== 'index.ts')
    .flatMap(({ file, text }) =>
      [...text.matchAll(/^(?:export )?(?:interface|type|class) (\w+)/gm)].map(([, name]) => ({ name, file })),
    );
  expect(declared.filter((one) => declared.some((other) => other !== one && other.name === one.name))).toEqual([]);
});

test("a rule's tests are named after its file", () => {
  const tests = readdirSync(join(REPO, 'test/rules'), { recursive: true }).filter((file) => file.endsWith('.test.ts'));
  expect(tests.filter((name) => !sources.some(({ file }) => file === `rules/${name.replace('.test', '')}`))).toEqual(
    [],
  );
});

test('a pure folder touches no file, process or clock', () => {
  const impure = sources
    .filter(({ folder }) => PURE.includes(folder))
    .filter(
      ({ text, imports }) =>
        imports.some((name) => /^(node:(?!crypto|buffer|module)|execa|@oclif)/.test(name)) ||
        /\b(process\.(env|cwd|argv|std)|Date\.now|new Date|performance\.|Math\.random|setTimeout)/.test(text),
    );
  expect(impure.map(({ file }) => file)).toEqual([]);
});

test('every dependency is used', () => {
  const { dependencies, devDependencies, ...rest } = JSON.parse(readFileSync(join(REPO, 'package.json'), 'utf8'));
  const files = ['src', 'scripts', 'test'].flatMap((folder) =>
    readdirSync(join(REPO, folder), { recursive: true })
      .filter((file) => /\.[jt]s$/.test(file))
      .map((file) => join(REPO, folder, file)),
  );
  const code = [JSON.stringify(rest).replaceAll('"', "'"), ...files.map((file) => readFileSync(file, 'utf8'))].join(
    '\n',
  );
  const libraries = Object.keys({ ...dependencies, ...devDependencies }).filter(
    (name) => !/^@(types|biomejs)\//.test(name),
  );
  expect(libraries.filter((name) => !code.includes(`'${name}'`) && !code.includes(`${name}/`))).toEqual([]);
});
