// Plays the agent: runs each case of the contract that is named on standard input, and prints how it went.
import { createInterface } from "node:readline";
import { cases, setUp } from "./contract.ts";

const world = await setUp();
for await (const name of createInterface({ input: process.stdin })) {
  if (!cases[name]) throw new Error(`no case is named "${name}"`);
  await using cleanup = new AsyncDisposableStack();
  const outcome = await cases[name](await world(cleanup)).then(
    () => "passed",
    (error) => String(error.stack ?? error),
  );
  await cleanup.disposeAsync();
  console.log(JSON.stringify(outcome));
}
process.exit();
