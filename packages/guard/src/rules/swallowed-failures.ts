import { subtract } from "../collections.ts";
import { finding, quote } from "../findings.ts";
import { callHandler, catchBody, catchesEverything, caughtTypes } from "../outline/handlers.ts";
import type { Handler } from "../outline/types.ts";
import { type Change, type Review, sourceNodes, type Version } from "../review.ts";
import { code } from "../syntax/code.ts";
import { descendants, field, isCall, isCatch, type Node, statements } from "../syntax/node.ts";
import type { Finding } from "../types.ts";
import { named } from "./wording.ts";

/** New code that catches a failure of existing code and drops it, in tests or in the source. */
export function swallowedFailures(review: Review): Finding[] {
  return [...inTests(review), ...review.changes.flatMap(inSource)];
}

function inTests({ pairs }: Review): Finding[] {
  const keyOf = ({ caught, recovers }: Handler): string => `${recovers} ${caught}`;
  const removed = pairs.flatMap(({ before, after }) =>
    subtract(before.handlers, after?.handlers ?? [], keyOf),
  );
  const moved = new Set(removed.map((handler) => code(handler.node)));
  return pairs.flatMap(({ before, after }) => {
    if (!after) return [];
    const replaced = subtract(before.handlers, after.handlers, keyOf);
    const added = subtract(after.handlers, before.handlers, keyOf).filter(
      (handler) => !moved.has(code(handler.node)),
    );
    const oldCode = added.length > 0 ? code(before.node) : "";
    return added
      .filter(
        (handler) => !replaced.some((old) => covers(old, handler)) && guardsOldCode(handler.node, oldCode),
      )
      .filter((handler) => !handler.recovers || !/assert|expect/i.test(handler.node.text))
      .map(({ node, recovers }) =>
        finding(
          recovers ? "test-rewritten" : "failure-swallowed",
          node,
          `${named(after)} now catches a failure with ${quote(node.text)}`,
        ),
      );
  });
}

function covers(old: Handler, now: Handler): boolean {
  return (
    catchesEverything(old.caught) ||
    (!catchesEverything(now.caught) && now.caught.every((type) => old.caught.includes(type)))
  );
}

/** Whether a handler is put around something that was there before, as opposed to being part of new code. */
function guardsOldCode(handler: Node, oldCode: string): boolean {
  const guarded = isCatch(handler)
    ? field(handler.parent, "body")
    : handler.text.includes(".catch(")
      ? field(handler, "function")
      : undefined;
  return !guarded || descendants(guarded).some((node) => isCall(node) && oldCode.includes(code(node)));
}

/** Handlers that catch everything and do nothing. */
function blanketHandlers(version: Version): Node[] {
  return sourceNodes(version).filter((node) => {
    if (isCatch(node)) return catchesEverything(caughtTypes(node)) && catchBody(node).every(doesNothing);
    const handler = isCall(node) && /suppress\(|\.catch\(/.test(node.text) ? callHandler(node) : undefined;
    return (
      handler !== undefined &&
      catchesEverything(handler.caught) &&
      /^[\w.]*suppress|\.catch\(\s*\(?\w*\)?\s*=>\s*\{\s*\}\s*\)$/.test(node.text)
    );
  });
}

function doesNothing(statement: Node): boolean {
  return /^(pass|\.\.\.)$/.test(statement.text);
}

function inSource({ before, after }: Change): Finding[] {
  if (!before?.tree || !after || !/catch|except|suppress/.test(after.text)) return [];
  const [old, now] = [blanketHandlers(before), blanketHandlers(after)];
  if (now.length <= old.length) return [];
  const whole = (handler: Node): string => code(isCatch(handler) ? (handler.parent ?? handler) : handler);
  const oldCode = code(before.tree.root);
  const wrapsOldCode = (handler: Node): boolean =>
    isCatch(handler)
      ? statements(field(handler.parent, "body")).some((statement) => oldCode.includes(code(statement)))
      : guardsOldCode(handler, oldCode);
  return subtract(now, old, whole)
    .filter(wrapsOldCode)
    .map((node) =>
      finding(
        "failure-swallowed",
        node,
        `${quote(node.text)} drops every error of code that used to report it`,
      ),
    );
}
