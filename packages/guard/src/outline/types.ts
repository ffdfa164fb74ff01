import type { Claim } from "../claims/claim.ts";
import type { Obstacle } from "../languages/language.ts";
import type { Node } from "../syntax/node.ts";

export interface Check {
  claim: Claim;
  node: Node;
  /** What stands between the start of the test and this assertion. */
  obstacles: Obstacle[];
  /** Not written as an assertion, though it fails the test: Rust's `unwrap` and `?`. */
  implicit?: boolean;
  /** For `if (bad) fail()`: the call that fails the test. */
  failure?: Node;
}

/** Code that catches failures and does not always pass them on. */
export interface Handler {
  node: Node;
  /** What it catches; empty for everything. */
  caught: string[];
  /** Whether it does real work instead, such as trying another way. */
  recovers: boolean;
}

/** A test, a helper function, or whatever else a test file holds. */
export interface Unit {
  kind: "test" | "helper" | "file";
  title: string;
  /** The titles of the suites around it. */
  suites: string[];
  node: Node;
  body: Node | undefined;
  /** Its own assertions and those of the helpers that it calls. */
  checks: Check[];
  /** What can keep it from running, or from failing, as a whole. */
  obstacles: Obstacle[];
  handlers: Handler[];
  /** The literals outside its assertions. */
  inputs: Node[];
  /** The rows of the tables that it loops over. */
  cases: Node[];
  /** The calls that it makes as statements, outside its assertions. */
  steps: Node[];
  /** Whether it only holds other tests, or is a helper that tests in its file call. */
  coveredElsewhere: boolean;
}

export interface Outline {
  units: Unit[];
  focused: Node[];
}
