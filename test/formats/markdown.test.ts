import { expect, test } from 'vitest';
import { sectionsOf, sectionsTitled } from '../../src/formats/markdown.js';

test.each([
  ['## [Install](https://example.com) it', 'Install it'],
  ['## [Install](https://example.com) it', '[Install](https://example.com) it'],
  ['## [1.0.0] - today\n\n[1.0.0]: https://example.com', '1.0.0 - today'],
  ['## Q &amp; A &#169; &mdash; more', 'Q & A © — more'],
  ['## 1\\. Use \\[this\\]', '1. Use [this]'],
  ['## <a id="x"></a>Flags `&amp;`', 'Flags &amp;'],
])('%j has the section %j', (text, title) => {
  expect(sectionsTitled({ text }, title).map(({ start }) => start)).toEqual([0]);
});

test.each([
  ['---\nname: a\n\n# note\nabout: b\n---\n# One\n', ['One']],
  ['---\n# note\nname: a\n\nabout: b\n---\n# One\n', ['One']],
  ['---\n\n# One\n\nNote: text\n\n---\n# Two\n', ['One', 'Two']],
])('front matter is no section: %j', (text, titles) => {
  expect(sectionsOf({ text }).map(({ title }) => title)).toEqual(titles);
});
