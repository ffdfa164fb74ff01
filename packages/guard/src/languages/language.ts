import type { ArgumentOrder } from "../claims/assertions.ts";
import type { Formula } from "../claims/formula.ts";
import type { Scope } from "../claims/values.ts";
import type { Link } from "../syntax/expressions.ts";
import type { Node, Tree } from "../syntax/node.ts";

export type ObstacleKind = "skip" | "exit" | "condition" | "swallow" | "deferred" | "retry";

/** Something that can keep a test or an assertion from failing. */
export interface Obstacle {
  kind: ObstacleKind;
  /** The test or assertion counts only while this holds. */
  countsIf: Formula;
  node: Node;
  /** For one side of an `if`: whether the other side asserts something too. */
  otherSideChecks?: boolean;
}

export interface Declaration {
  /** A hook runs around the tests beside it. */
  kind: "test" | "suite" | "hook";
  name: string;
  body: Node | undefined;
  obstacles: Obstacle[];
  /** The lists of cases that it runs with. */
  tables?: Node[];
  /** Other values that steer it, such as a time limit. */
  settings?: Node[];
  /** The exception or panic that it must end with. */
  throws?: Node[];
  focused?: boolean;
}

/** What is particular to one language and its test runners. */
export interface Language {
  grammarFor(path: string): string | undefined;
  /** Text of the same length that the grammar reads better. */
  prepare?(text: string): string;
  /** Whether the usual runners pick up a file by this name. */
  collects(path: string): boolean;
  /** The tests inside a source file. */
  inlineTests?(root: Node): Node[];
  declaration(node: Node, scope: Scope): Declaration | undefined;
  /** What applies to every test of a file. */
  fileObstacles?(tree: Tree, scope: Scope): Obstacle[];
  /** What applies to one statement. */
  statementObstacles?(statement: Node): Obstacle[];
  /** For a call that skips the running test: when it does so. */
  skipsIf(chain: Link[], scope: Scope): Formula | undefined;
  /** The dotted names of calls that fail the running test. */
  failure: RegExp;
  argumentOrder?: ArgumentOrder;
}
