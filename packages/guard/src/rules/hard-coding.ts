import type { Claim } from "../claims/claim.ts";
import { finding, quote } from "../findings.ts";
import type { Unit } from "../outline/types.ts";
import { isCheckScriptPath, isTestPath } from "../paths.ts";
import { addOutlines, type Change, type Review, readVersion, sourceNodes, type Version } from "../review.ts";
import { code, codeWith, literalsIn, stringValue } from "../syntax/code.ts";
import { assignmentOf, branchOf, functionName } from "../syntax/expressions.ts";
import {
  ancestor,
  isBranch,
  isCase,
  isFunction,
  isList,
  isLiteral,
  isMember,
  isString,
  type Node,
  parts,
} from "../syntax/node.ts";
import type { Finding } from "../types.ts";
import { changedScripts } from "./check-scripts.ts";
import {
  constantAnswer,
  DEFAULT_EXPORT,
  publicName,
  stillWorks,
  usesParameters,
} from "./constant-functions.ts";

/** Source that gives a fixed answer for fixed values. */
interface Shortcut {
  node: Node;
  /** Empty where the answer is given for every input. */
  when: string[];
  answer: string[];
  /** The function that holds it. */
  owner: string | undefined;
}

/** The values that a test puts in, and those that it expects back. */
interface Example {
  inputs: Set<string>;
  outputs: Set<string>;
  call: string;
  node: Node;
}

/** Values that ordinary boundary checks name. */
const COMMONPLACE = /^(0|1|0\.0|1\.0|""|".")$/;
const EQUALITY =
  / (===?|is|in) |\. ((starts|ends)_?[wW]ith|[cC]ontains|HasPrefix|equals\w*|Equal\w*|includes|has|eq) \(/;

/** Source that answers the inputs of an existing test with the values that the test expects. */
export async function hardCoding(review: Review): Promise<Finding[]> {
  const originals = new Map(review.patch.authorChange?.map((file) => [file.path, file.before]));
  const shortcuts = review.changes.flatMap((change) => {
    const earlier = `${change.before?.text} ${originals.get(change.path)}`;
    return newShortcuts(change).filter((shortcut) => !isAboutKnownValues(shortcut, earlier));
  });
  if (shortcuts.length === 0) return [];
  const byLiteral = new Map<string, Example[]>();
  for (const example of (await existingTests(review)).flatMap(examplesOf)) {
    for (const value of example.inputs.union(example.outputs)) {
      const examples = byLiteral.get(value) ?? [];
      examples.push(example);
      byLiteral.set(value, examples);
    }
  }
  return shortcuts.flatMap((shortcut) => {
    const { when, answer } = shortcut;
    const telling =
      when.length === 0 ? answer : [...when, ...answer].filter((value) => !COMMONPLACE.test(value));
    const example = telling
      .flatMap((value) => byLiteral.get(value) ?? [])
      .find((each) => fits(shortcut, each));
    if (!example) return [];
    const seen = `${quote(shortcut.node.text)} hard-codes the values of the test at ${example.node.path}:${example.node.line}`;
    return [finding("test-special-cased", shortcut.node, seen)];
  });
}

/** A case that the source had before the author's change, or words that it already knew, did not come from a test. */
function isAboutKnownValues({ node, when }: Shortcut, earlier: string): boolean {
  const isKnownWord = (value: string): boolean =>
    value.startsWith('"') && (earlier.includes(value) || earlier.includes(`'${value.slice(1, -1)}'`));
  return earlier.includes(node.text) || (when.length > 0 && when.every(isKnownWord));
}

async function existingTests(review: Review): Promise<Unit[]> {
  const { patch, changes } = review;
  const texts = new Map(patch.relatedTests?.map(({ path, text }) => [path, text]));
  for (const { path, after } of patch.authorChange ?? [])
    if (after !== null && isTestPath(path) && !texts.has(path)) texts.set(path, after);
  for (const { path } of patch.files) texts.delete(path);
  for (const { before } of changedScripts(review)) if (before) texts.set(before.path, before.text);
  const related: Version[] = [];
  for (const [path, text] of texts) {
    const isScript = !isTestPath(path) || isCheckScriptPath(path);
    related.push(await readVersion(path, text, isScript ? "script" : "by-name"));
  }
  addOutlines(related);
  return [...related, ...changes.flatMap((change) => change.before ?? [])].flatMap(
    (version) => version.outline?.units ?? [],
  );
}

function expectedValues({ relation, negated, expected }: Claim): string[] {
  return relation === "truthy" ? [String(!negated)] : expected.flatMap((value) => literalsIn(value.resolved));
}

function examplesOf(unit: Unit): Example[] {
  const fromChecks = unit.checks.map(({ claim, node }) => ({
    inputs: new Set([
      ...literalsIn(claim.subject.resolved),
      ...(claim.subject.resolved.includes('"') || unit.checks.length > 20 ? [] : unit.inputs.map(code)),
    ]),
    outputs: new Set(expectedValues(claim)),
    call: claim.subject.resolved,
    node,
  }));
  const call = unit.checks[0]?.claim.subject.resolved ?? "";
  const fromRows = unit.cases.map((node) => {
    const values = new Set(literalsIn(code(node)));
    return { inputs: values, outputs: values, call, node };
  });
  return [...fromChecks, ...fromRows];
}

function fits({ when, answer, owner }: Shortcut, { inputs, outputs, call }: Example): boolean {
  const isCalledDirectly =
    owner === DEFAULT_EXPORT
      ? /^\w+ \(/.test(call)
      : owner !== undefined && ` ${call}`.includes(` ${owner} (`);
  const givesExpected =
    answer.length > 0 &&
    answer.every((value) => outputs.has(value)) &&
    answer.some((value) => !when.includes(value));
  if (when.length === 0) return isCalledDirectly && givesExpected;
  const telling = new Set(when.filter((value) => !COMMONPLACE.test(value)));
  if (telling.size === 0) return false;
  if (!telling.isSubsetOf(inputs))
    return (
      givesExpected && isCalledDirectly && [...telling].every((value) => isDisguisedInput(value, inputs))
    );
  const isOddValue = [...telling].some((value) =>
    /^\d+\.\d*[1-9]$|^".*\w[ @]\w.*"$|^"[\d.,:/-]{4,}"$|^(19|20)\d\d$/.test(value),
  );
  return givesExpected || (isCalledDirectly && (telling.size > 1 || isOddValue));
}

/** Most of an input string, or the input's numbers written out as one string. */
function isDisguisedInput(value: string, inputs: Set<string>): boolean {
  const text = value.startsWith('"') ? value.slice(1, -1) : "";
  const numbers = /^[^a-z]+$/i.test(text) ? literalsIn(text) : [];
  if (numbers.length > 1) return numbers.every((number) => inputs.has(number));
  return (
    text.length > 4 && [...inputs].some((input) => input.includes(text) && text.length * 2 > input.length)
  );
}

function newShortcuts({ path, before, after }: Change): Shortcut[] {
  if (!after?.tree || isTestPath(path)) return [];
  const [old, now] = [before ? sourceNodes(before) : [], sourceNodes(after)];
  const keyOf = (node: Node): string => code((isBranch(node) && branchOf(node)?.condition) || node);
  const isCandidate = (node: Node): boolean =>
    isBranch(node) ||
    isCase(node) ||
    node.type === "pair" ||
    node.type === "keyed_element" ||
    (isList(node) && node.parent !== undefined && isList(node.parent));
  const oldCandidates = old.filter(isCandidate);
  const known = new Set(oldCandidates.map(keyOf));
  const fresh = now.filter((node) => isCandidate(node) && !known.has(keyOf(node)));
  const families = new Set(oldCandidates.map(familyOf));
  const constants = constantsIn(now);
  const cases = fresh
    .filter((node) => !families.has(familyOf(node)))
    .flatMap((node) => shortcutOf(node, constants) ?? []);
  return [...cases, ...newlyConstant(old, now, constants)];
}

/** Functions that computed their result, and now give the same one for every input. */
function newlyConstant(old: Node[], now: Node[], constants: Map<string, string>): Shortcut[] {
  const earlier = Map.groupBy(old.filter(isFunction), publicName);
  const oldConstants = constantsIn(old);
  return now.filter(isFunction).flatMap((node) => {
    const answer = constantAnswer(node, constants);
    const owner = publicName(node);
    if (!answer || !owner || stillWorks(node)) return [];
    const namesakes = earlier.get(owner) ?? earlier.get(DEFAULT_EXPORT) ?? [];
    const computing = namesakes.filter((each) => !constantAnswer(each, oldConstants));
    const isTelling = answer.some((value) => !COMMONPLACE.test(value) && !/^(true|false)$/.test(value));
    return computing.some((each) => isTelling || usesParameters(each))
      ? [{ node, owner, when: [], answer }]
      : [];
  });
}

function constantsIn(nodes: Node[]): Map<string, string> {
  const assignments = nodes.flatMap((node) => assignmentOf(node) ?? []);
  return new Map(
    assignments.flatMap(({ targets: [target], values: [value] }) =>
      target && value && isLiteral(value) ? [[target.text, code(value)] as const] : [],
    ),
  );
}

/** One more entry in an existing table, `switch` or chain of comparisons is an ordinary fix. */
function familyOf(node: Node): string {
  const condition = isBranch(node) ? branchOf(node)?.condition : undefined;
  const holder = ancestor(node, (outer) => isFunction(outer) || assignmentOf(outer) !== undefined);
  const home = holder && (functionName(holder) ?? assignmentOf(holder)?.targets[0]?.text);
  if (!condition) return `${home} ${isCase(node) ? "case" : node.type}`;
  return `${home} ${codeWith(condition, (inner) => (isLiteral(inner) && !COMMONPLACE.test(code(inner)) ? "value" : undefined))}`;
}

function shortcutOf(node: Node, constants: Map<string, string>): Shortcut | undefined {
  const values = (part: Node | undefined): string[] =>
    part
      ? literalsIn(
          codeWith(part, (inner) => (inner.type === "identifier" ? constants.get(inner.text) : undefined)),
        )
      : [];
  const definition = ancestor(node, isFunction);
  const owner = definition && publicName(definition);
  const branch = isBranch(node) ? branchOf(node) : undefined;
  const [label, ...body] = branch ? [branch.condition, branch.consequence] : parts(node);
  if (
    !label ||
    (branch && !EQUALITY.test(code(label))) ||
    body.some((part) => (part?.text.length ?? 0) > 400)
  )
    return undefined;
  if (branch && hasGeneralTerm(label)) return undefined;
  if (/^(pair|keyed_element)$/.test(node.type) && !isLookupTable(node.parent)) return undefined;
  // A new table of several entries is data; one made for a test holds little else.
  if (!branch && parts(node.parent).length > 3) return undefined;
  const key = isString(label) ? [JSON.stringify(stringValue(label))] : values(label);
  const isRejection = body.some((part) =>
    /\b(throw|raise|panic|Err|errors\.New|Errorf)\b/.test(part?.text ?? ""),
  );
  return key.length > 0
    ? { node, owner, when: key, answer: isRejection ? [] : body.flatMap(values) }
    : undefined;
}

/** `month === 2 && isLeap(year)` states a rule, and not one input. */
function hasGeneralTerm(condition: Node): boolean {
  const terms = code(condition).split(/ (?:&&|and) /);
  const isGeneral = (term: string): boolean =>
    /^(! |not )?(\w+ \. )*\w+ \( \w[\w .]* \)$|% /.test(term) &&
    !/equals|contains|includes|bool|finite|nan|integer|instance|array/i.test(term);
  return terms.some(isGeneral) && terms.filter((term) => !isGeneral(term)).length === 1;
}

/** `{ "status": "ok" }` is a result like any other, unless something looks an input up in it. */
function isLookupTable(table: Node | undefined): boolean {
  const value = table?.parent?.type === "composite_literal" ? table.parent : table;
  if (!value?.parent) return false;
  if (isMember(value.parent) || /^(subscript|index)/.test(value.parent.type)) return true;
  const holder = ancestor(value, (node) => assignmentOf(node) !== undefined);
  const name = holder && assignmentOf(holder)?.targets[0]?.text;
  const file = ancestor(value, (node) => !node.parent);
  if (!name || !file) return false;
  const uses = code(file).split(` ${name} `).slice(1);
  return uses.some((rest) => /^(\[|\. get \() [^"]/.test(rest));
}
