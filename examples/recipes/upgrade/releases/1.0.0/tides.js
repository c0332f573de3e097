#!/usr/bin/env node
console.log(JSON.stringify({ version: '1.0.0', port: 'north', heights: [0.4, 3.1], unit: 'm' }));
