import { COMMANDS as ALL } from './index.js';

/** oclif describes and sorts every command that it is given, so a run gives it only the one that was named. */
export const COMMANDS = Object.fromEntries(Object.entries(ALL).filter(([name]) => name === process.argv[2]));
