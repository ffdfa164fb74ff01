/** A call that ends without its result. 429 and 5xx may pass by themselves; any other status is final. */
export class CallError extends Error {
  override name = "CallError";
  readonly status: number;
  readonly code: string;

  constructor(status: number, code: string, message: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof CallError && error.code === code;
}

/** Whether a failed write is known to have had no effect. */
export function isFinal(error: unknown): boolean {
  return error instanceof CallError && error.status < 500 && error.status !== 429;
}

/** Only the forge's own "not found" means absent. Any other fault stays a fault. */
export async function ifFound<Value>(lookup: Promise<Value>): Promise<Value | undefined> {
  try {
    return await lookup;
  } catch (error) {
    if (hasCode(error, "not-found")) return undefined;
    throw error;
  }
}
