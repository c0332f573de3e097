import { readdirSync, readFileSync } from 'node:fs';

/** The licence texts of the packages that hold `files`, which are paths as esbuild's metafiles give them. */
export function noticesOf(files) {
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const notices = [...new Set([...folders].map(noticeOf))].sort();
  return ['This package includes code or data of the following packages.\n', ...notices].join(`\n${'='.repeat(80)}\n`);
}

function noticeOf(folder) {
  const { name, version, license, author, repository } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .map((file) => readFileSync(`${folder}/${file}`, 'utf8').trim());
  if (texts.length === 0 && !license) throw new Error(`${folder} names no licence, so it cannot be inlined.`);
  const origin = [author?.name ?? author, repository?.url ?? repository].filter(Boolean).join(', ');
  const body = texts.join('\n\n') || `The package holds no licence text. It comes from: ${origin}`;
  return `${name} ${version}${license ? ` (${license})` : ''}\n\n${body}\n`;
}
