#!/usr/bin/env node
console.log(JSON.stringify({ version: '2.0.0', port: 'north', heights: ['0.4 m', '3.1 m'] }));
