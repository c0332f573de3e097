/** Something that keeps a check from being made. Its message names the cause and the next step. */
export class InvalidInput extends Error {
  constructor(
    message: string,
    readonly place: { file?: string; line?: number } = {},
  ) {
    super(message);
  }
}

const SYSTEM_ADVICE: Record<string, string> = {
  EACCES: 'Check its permissions and try again.',
  EPERM: 'Check its permissions and try again.',
  EROFS: 'Make that file system writable and try again.',
  ENOSPC: 'Free some disk space and try again.',
  EDQUOT: 'Free some disk space and try again.',
};

export function problemOf(error: unknown): { message: string } & InvalidInput['place'] {
  if (error instanceof InvalidInput) return { message: error.message, ...error.place };
  const { message, code, syscall } = error as { message?: string; code?: string; syscall?: string };
  if (syscall && code) return { message: `${message}. ${SYSTEM_ADVICE[code] ?? 'Check that path and try again.'}` };
  return { message: `Internal error: ${message ?? String(error)}. This is a bug in contract; please report it.` };
}

/** What `read` gives, or nothing if its input is invalid. */
export function unlessInvalid<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InvalidInput) return undefined;
    throw error;
  }
}

/** The first sentence of an error's message: its cause, without the next step. */
export const causeOf = ({ message }: Error): string => message.split(/(?<=\.)\s/, 1)[0] as string;
