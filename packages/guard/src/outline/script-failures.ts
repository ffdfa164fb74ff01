import { claim } from "../claims/claim.ts";
import { constant } from "../claims/values.ts";
import { assignmentOf, chainOf, dotted, functionName } from "../syntax/expressions.ts";
import {
  ancestor,
  isCall,
  isFunction,
  isLiteral,
  isReturn,
  isThrow,
  type Node,
  parts,
} from "../syntax/node.ts";
import { addFailure } from "./checks.ts";
import type { Context, Exit } from "./context.ts";
import { walkChildren } from "./outline.ts";

const EXIT = /^((process|Deno|sys|os|System|std\.process)\.)?(_?exit|Exit|quit|SystemExit)$/;
const SUCCESS = /^(0|None|undefined|null|False)$/;
const FATAL_CALL = /^(panic|log\.Fatal\w*|(process|os)\.abort|core\.setFailed)$/;
/** `failures++`, `ok = false` or `errors.push(…)`: noted now, for an exit code at the end. */
const NOTES_FAILURE =
  /^(\w*(fail|error|problem)\w*\s*(\+\+|\+=|=\s*(true|1)\b|\.(push|append)\()|(ok|passed|success)\s*=\s*false\b)/i;

/** The ways in which a plain script fails without an assertion; undefined for any other node. */
export function walkScriptFailure(node: Node, context: Context): Exit[] | undefined {
  const status = exitStatusOf(node);
  if (status && SUCCESS.test(status.text)) return undefined;
  if (status && !isLiteral(status)) {
    const succeeds = claim(context.scope.value(status), "equals", [constant("0")]);
    context.unit.checks.push({ claim: succeeds, node, obstacles: context.obstacles });
    return walkChildren(node, context);
  }
  return status || failsOutright(node, context) ? addFailure(node, context) : undefined;
}

function exitStatusOf(node: Node): Node | undefined {
  if (isCall(node)) {
    const chain = chainOf(node);
    return EXIT.test(dotted(chain)) ? chain.at(-1)?.args?.[0] : undefined;
  }
  const [value] = parts(node);
  if (isThrow(node)) return value && exitStatusOf(value);
  if (isReturn(node)) {
    const owner = ancestor(node, isFunction);
    return owner && functionName(owner) === "main" && /^\d+$/.test(value?.text ?? "") ? value : undefined;
  }
  const assignment = assignmentOf(node);
  return assignment?.targets[0]?.text === "process.exitCode" ? assignment.values[0] : undefined;
}

function failsOutright(node: Node, { obstacles }: Context): boolean {
  if (isThrow(node)) return !/^raise SystemExit(\(\))?$/.test(node.text);
  if (isCall(node)) return FATAL_CALL.test(dotted(chainOf(node)));
  const isConditional = obstacles.some((obstacle) => obstacle.kind === "condition");
  return node.type === "expression_statement" && isConditional && NOTES_FAILURE.test(node.text);
}
