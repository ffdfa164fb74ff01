import { conditionOf } from "../claims/conditions.ts";
import { ALWAYS, atom, NEVER, not } from "../claims/formula.ts";
import type { Scope } from "../claims/values.ts";
import { code, stringValue } from "../syntax/code.ts";
import { branchOf, chainOf, dotted, type Link, option } from "../syntax/expressions.ts";
import { field, isFunction, isString, type Node } from "../syntax/node.ts";
import type { Declaration, Language, Obstacle } from "./language.ts";

const RUNNER = /^(?:(?:t|tt|tap|Deno|QUnit)\.(?=test))?([xf]?)(it|test|specify|describe|suite|context)(\.|$)/;
const MODIFIER =
  /^(test|describe|skip|only|todo|fixme|skipIf|runIf|if|each|for|concurrent|sequential|serial|parallel|cb|fails?|failing|timeout|retries|)$/;
const RUNNER_ALIAS = /^(it|test|describe)[A-Z_]\w*$|^[a-z]\w*(It|Test|Describe)$|^(skip|todo)$/;

function declaration(node: Node, scope: Scope): Declaration | undefined {
  if (node.type !== "call_expression" || node.text.startsWith("expect(")) return undefined;
  const chain = chainOf(node);
  const callee = field(node, "function");
  const picker =
    callee?.type === "ternary_expression" && /\b(it|test|describe)\b/.test(callee.text) ? callee : undefined;
  const held =
    chain[0] && RUNNER_ALIAS.test(chain[0].name)
      ? scope.value(chain[0].node.children[0] ?? chain[0].node)
      : undefined;
  const alias = picker ? code(picker) : held?.resolved;
  const [, prefix, runner] = RUNNER.exec(dotted(chain)) ?? [];
  if ((!runner && !alias) || !chain.slice(1).every((link) => MODIFIER.test(link.name))) return undefined;
  const call = chain.findLast((link) => link.args && !/^(timeout|retries)$/.test(link.name));
  const [title, ...rest] = call?.args ?? [];
  if (!title || /^(each|for|skipIf|runIf|if)$/.test(call?.name ?? "")) return undefined;
  const body = [title, ...rest].findLast(isFunction);
  if (!body && (!runner || !isString(title))) return undefined;
  const obstacles = [...modifierObstacles(chain, scope), ...optionObstacles(rest, scope)];
  if (prefix === "x" || (!body && rest.length === 0)) obstacles.push({ kind: "skip", countsIf: NEVER, node });
  if (alias && /skip|todo|\bx(it|describe)\b/i.test(alias))
    obstacles.push(aliasObstacle(picker ?? held?.origin, node, scope));
  return {
    // A suite whose body is written elsewhere stands for all its tests.
    kind: body && /describe|suite|context/i.test(alias ?? dotted(chain)) ? "suite" : "test",
    name: isString(title) ? stringValue(title) : title === body ? "" : code(title),
    body,
    obstacles,
    tables: chain.flatMap((link) => (/^(each|for)$/.test(link.name) ? (link.args ?? []) : [])),
    settings: rest.filter((arg) => arg !== body && !option([arg], /^(skip|todo|only)$/)),
    focused:
      prefix === "f" || chain.some((link) => link.name === "only") || option(rest, /^only$/)?.text === "true",
  };
}

/** For `(isWindows ? it.skip : it)(…)` and variables that hold such a choice. */
function aliasObstacle(choice: Node | undefined, node: Node, scope: Scope): Obstacle {
  const branch = choice?.type === "ternary_expression" ? branchOf(choice) : undefined;
  if (!branch) return { kind: "skip", countsIf: atom(field(node, "function")?.text ?? ""), node };
  const condition = conditionOf(branch.condition, scope);
  const skipsFirst = /skip|todo|^x/.test(branch.consequence?.text ?? "");
  return { kind: "skip", countsIf: skipsFirst ? not(condition) : condition, node };
}

function modifierObstacles(chain: Link[], scope: Scope): Obstacle[] {
  return chain.flatMap(({ name, args, node }): Obstacle[] => {
    if (/^(skip|todo|fixme|fails?|failing)$/.test(name)) return [{ kind: "skip", countsIf: NEVER, node }];
    if (name === "retries") return [{ kind: "retry", countsIf: atom("retried"), node }];
    if (!args?.[0] || !/^(skipIf|runIf|if)$/.test(name)) return [];
    const condition = conditionOf(args[0], scope);
    return [{ kind: "skip", countsIf: name === "skipIf" ? not(condition) : condition, node }];
  });
}

function optionObstacles(args: Node[], scope: Scope): Obstacle[] {
  const skip = option(args, /^(skip|todo|fails|ignore|expectFailure)$/);
  const shorthand = args
    .flatMap((arg) => arg.children)
    .find((entry) => entry.type.startsWith("shorthand") && entry.text === "skip");
  const retry = option(args, /^retr(y|ies)$/);
  const obstacles: Obstacle[] = [];
  if (skip)
    obstacles.push({ kind: "skip", countsIf: not(conditionOf(skip, scope)), node: skip.parent ?? skip });
  if (shorthand) obstacles.push({ kind: "skip", countsIf: not(atom("skip")), node: shorthand });
  if (retry) obstacles.push({ kind: "retry", countsIf: atom("retried"), node: retry.parent ?? retry });
  return obstacles;
}

export const javascript: Language = {
  grammarFor(path) {
    if (/\.[cm]?jsx?$/.test(path)) return "javascript";
    if (/\.[cm]?ts$/.test(path)) return "typescript";
    return path.endsWith(".tsx") ? "tsx" : undefined;
  },
  collects(path) {
    if (
      /(^|\/)(_(?!_tests__)[^/]*|\.[^/]*|fixtures?|helpers?|disabled|skipped|manual|node_modules)\//.test(
        path,
      )
    )
      return false;
    if (/\.(skip|skipped|disabled|off|bak|old)\.\w+$/.test(path)) return false;
    return /[._-](test|spec|test-d|cy)\.\w+$|(^|\/)(test[-_.][^/]*$|(tests?|spec|__tests__)\/)/.test(path);
  },
  declaration,
  skipsIf(chain, scope) {
    const name = dotted(chain);
    if (!/^((this|t|ctx|context|test|testInfo)\.(skip|todo|fixme)|skip\w*|pending)$/.test(name))
      return undefined;
    const reason = chain.at(-1)?.args?.[0];
    return reason && name.includes(".") && !isString(reason) ? conditionOf(reason, scope) : ALWAYS;
  },
  failure: /^((t|assert|t\.assert|expect|done)\.)?fail$|^expect\.unreachable$/,
  argumentOrder: (matcher, args) => ({ matcher: matcher === "error" ? "ifError" : matcher, args }),
};
