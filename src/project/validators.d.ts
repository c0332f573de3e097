import type { ValidateFunction } from 'ajv';
import type { FileKind } from '../model/schemas/index.js';

/** Compiled from src/model/schemas by the build, which spares every run ajv's start-up. */
declare const validators: Record<FileKind, ValidateFunction>;

export default validators;
