/** A fault in how Regreen was called or set up. The command line prints the message alone, and exits with 2. */
export class SetupError extends Error {
  override name = "SetupError";
}
