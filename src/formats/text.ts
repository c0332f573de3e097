import type { Format } from './format.js';

export const text: Format = { name: 'text', title: 'text', extensions: ['txt'], rank: 100, detect: () => ({}) };
