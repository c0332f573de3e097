// The built-in commands with those of oclif's plugins. Inlined like this, the plugins need no copy of oclif on disk.
// They export no commands, so their files are named by path.
import Create from '../node_modules/@oclif/plugin-autocomplete/lib/commands/autocomplete/create.js';
import Autocomplete from '../node_modules/@oclif/plugin-autocomplete/lib/commands/autocomplete/index.js';
import Script from '../node_modules/@oclif/plugin-autocomplete/lib/commands/autocomplete/script.js';
import Help from '../node_modules/@oclif/plugin-help/lib/commands/help.js';
import { COMMANDS as BUILT_IN } from '../src/commands/index.js';

export const COMMANDS = {
  ...BUILT_IN,
  autocomplete: Autocomplete,
  'autocomplete:create': Create,
  'autocomplete:script': Script,
  help: Help,
};
