import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execaNode } from "execa";
import OpenAI from "openai";
import { expect, onTestFinished, test } from "vitest";
import { httpError, say, startRelayModel, startScriptedModel, toolCall, toolCalls } from "../src/index.ts";
import { tempDir } from "./support/github.ts";

const tools = [
  {
    type: "function",
    function: { name: "read", description: "Reads a file.", parameters: { type: "object" } },
  },
];
const question = { role: "user", content: "Why is it red?" };
const SOON = { timeout: 30_000, interval: 10 };

function clientOf(url) {
  const { completions } = new OpenAI({ baseURL: url, apiKey: "none", maxRetries: 0 }).chat;
  const ask = async (messages, more = { tools }) =>
    (await completions.create({ model: "m", messages, ...more })).choices[0].message;
  return { completions, ask };
}

async function scripted() {
  const model = await startScriptedModel();
  onTestFinished(model.close);
  return { model, ...clientOf(model.url) };
}

test("requests with tools take the script in order, and the others the standing answer", async () => {
  const { model, ask } = await scripted();
  model.script(toolCall("read", { path: "a" }), httpError(429, "Slow down"), async ({ messages }) =>
    say(messages[0].content),
  );
  expect((await ask([question], {})).content).toBe("{}");
  model.answer(() => say("Because."));
  expect((await ask([question], {})).content).toBe("Because.");
  expect((await ask([question])).tool_calls[0].function).toEqual({ name: "read", arguments: '{"path":"a"}' });
  await expect(ask([question])).rejects.toThrow("429 Slow down");
  expect((await ask([question])).content).toBe(question.content);
  await expect(ask([question])).rejects.toThrow("400 The script has no reply left for request 6");
});

test("a streamed reply adds up to the same message, with usage", async () => {
  const { model, completions } = await scripted();
  const calls = toolCalls([{ name: "read", arguments: { path: "修正😀".repeat(20) } }, { name: "read" }]);
  const reply = { ...calls, content: "Looking\nat both files now, one after the other." };
  model.script(reply);
  const stream = completions.stream({
    model: "m",
    messages: [question],
    tools,
    stream_options: { include_usage: true },
  });
  const { choices, usage } = await stream.finalChatCompletion();
  expect(choices).toMatchObject([{ message: reply, finish_reason: "tool_calls" }]);
  expect(usage.total_tokens).toBeGreaterThan(usage.prompt_tokens);
});

test("a malformed history is refused, and takes no reply", async () => {
  const { model, ask } = await scripted();
  const call = { role: "assistant", ...toolCall("read") };
  const result = { role: "tool", tool_call_id: call.tool_calls[0].id, content: "text" };
  model.script(say("Fine."));
  await expect(ask([question, call])).rejects.toThrow("Unanswered");
  await expect(ask([question, call, question, result])).rejects.toThrow("Unanswered");
  await expect(ask([question, result])).rejects.toThrow("answers none");
  await expect(ask([question, call, result, result])).rejects.toThrow("answers none");
  expect((await ask([question, call, result])).content).toBe("Fine.");
});

test("the relay shows only what is new, and waits out a bad reply", async () => {
  const folder = tempDir();
  const relay = await startRelayModel({ folder });
  onTestFinished(relay.close);
  const { ask } = clientOf(relay.url);
  const read = async (name) => {
    await expect.poll(() => existsSync(join(folder, name)), SOON).toBe(true);
    return readFileSync(join(folder, name), "utf8");
  };
  const write = (name, text) => writeFileSync(join(folder, name), text);

  const first = ask([question]);
  expect(await read("0001.request.md")).toMatch(/Reads a file.*Why is it red/s);
  write("0001.reply.json", '{ "tool_calls": [{ "na');
  expect(await read("0001.reply.error.txt")).toContain("SyntaxError");
  write("0001.reply.json", '\uFEFF{ "tool_calls": [{ "name": "read", "arguments": { "path": "a" } }] }');
  const call = await first;
  expect(existsSync(join(folder, "0001.reply.error.txt"))).toBe(false);

  const second = ask([
    question,
    call,
    { role: "tool", tool_call_id: call.tool_calls[0].id, content: "the text" },
  ]);
  const page = await read("0002.request.md");
  expect(page).toMatch(/continues 0001.*Result of read\n\nthe text/s);
  expect(page).not.toMatch(/Reads a file|Why is it red/);
  expect(JSON.parse(await read("0002.request.json")).messages).toHaveLength(3);
  write("0002.reply.json", '{ "content": "Done." }');
  expect((await second).content).toBe("Done.");
});

test("the relay's command prints its address, and numbers on from the folder's last request", async () => {
  const folder = tempDir();
  writeFileSync(join(folder, "0007.request.json"), "{}");
  writeFileSync(join(folder, "0008.reply.json"), '{ "content": "Eight." }');
  const child = execaNode(join(import.meta.dirname, "../src/relay-main.ts"), [folder], {
    reject: false,
    nodeOptions: [],
  });
  onTestFinished(() => void child.kill());
  const [address] = await once(child.stdout, "data");
  expect((await clientOf(String(address).trim()).ask([question])).content).toBe("Eight.");
});
