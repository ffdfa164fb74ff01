import { describe, expect, test } from "vitest";
import {
  type Answer,
  assistants,
  call,
  connect,
  DONE,
  deepSeek,
  failure,
  gemini,
  type Json,
  never,
  openAiChat,
  type Rule,
  reply,
  SEALED,
  say,
  serve,
  signed,
  task,
  use,
  work,
} from "./servers.ts";

const read = (extra = {}) => call("read", { path: "a" }, extra);

describe("Chat Completions", () => {
  test("DeepSeek gets its reasoning back, even when it is empty", async () => {
    const thought = { role: "assistant", content: "", reasoning_content: "Look.", tool_calls: [read()] };
    const server = await serve(
      [reply(thought), reply({ reasoning_content: "", tool_calls: [read()] }), use("finish")],
      deepSeek,
    );
    expect((await work(connect([server]))).end).toEqual(DONE);
    expect(server.rejected()).toEqual([]);
    expect(assistants(server.requests[2]?.body)[0]).toEqual(thought);
  });

  test("Gemini gets its signatures back; its empty ids are filled, and `stop` beside calls is ignored", async () => {
    const calls = [read({ ...signed, id: "" }), read({ id: "" })];
    const server = await serve([reply({ tool_calls: calls }, "stop"), use("finish")], gemini);
    const result = await work(connect([server]));
    expect([result.end, result.read.length, server.rejected()]).toEqual([DONE, 2, []]);
  });

  test("an empty reply and an empty list of calls are not sent back as they came", async () => {
    const server = await serve([reply({ tool_calls: [] }, "tool_calls"), use("finish")], openAiChat);
    expect((await work(connect([server]))).end).toEqual(DONE);
  });

  test("repeated ids, arguments as an object and content in parts are understood", async () => {
    const asObject = { id: "same", function: { name: "read", arguments: { path: "b" } } };
    const content = [{ type: "thinking" }, { type: "text", text: "Looking." }];
    const server = await serve([
      reply({ content, tool_calls: [read({ id: "same" }), asObject] }),
      use("finish"),
    ]);
    const result = await work(connect([server]));
    expect(result.read).toEqual([{ path: "a" }, { path: "b" }]);
    expect(result.messages[2]?.content).toBe("Looking.");
  });

  test("broken arguments are answered, and not sent back to a server that parses its history", async () => {
    const server = await serve([use("read", '{"path": '), use("finish")], (body) =>
      JSON.stringify(assistants(body)).includes("path")
        ? failure(400, "invalid tool call arguments")
        : undefined,
    );
    const { end, messages } = await work(connect([server]));
    expect(end).toEqual(DONE);
    expect(messages[3]?.content).toContain("not valid JSON");
  });

  test.each(["length", "MAX_TOKENS"])("nothing runs from a reply that ended with %s", async (reason) => {
    const result = await work(
      connect([await serve([reply({ tool_calls: [read()] }, reason), use("finish")])]),
    );
    expect([result.end, result.read]).toEqual([DONE, []]);
  });

  test("a model that wants Responses says so, and extra body fields can satisfy it instead", async () => {
    const server = await serve([use("finish")], (body) =>
      body.reasoning_effort === "none"
        ? undefined
        : failure(400, "Function tools are not supported. Use /v1/responses."),
    );
    await expect(work(connect([server]))).rejects.toThrow("Set api: responses");
    expect((await work(connect([{ ...server, body: { reasoning_effort: "none" } }]))).end).toEqual(DONE);
  });
});

describe("calls printed as text", () => {
  const json = '{"name": "read", "arguments": {"path": "1", "size": 2}}';
  const tags =
    "<function=read>\n<parameter=path>\n1\n</parameter>\n<parameter=size>\n2\n</parameter>\n</function>";
  const run = async (content: string) =>
    (await work(connect([await serve([say(content), use("finish")])]))).read;

  test.each([
    [json, 1],
    [json.replace("arguments", "parameters"), 1],
    [`\`\`\`json\n${json}\n\`\`\``, 1],
    [`[TOOL_CALLS][${json}, ${json}]`, 2],
    [`<think>Hm.</think>\n<tool_call>\n${json}\n</tool_call>\n<tool_call>${json}</tool_call>`, 2],
    [`<tool_call>\n${tags}\n</tool_call>`, 1],
  ])("runs %j", async (content, times) => {
    expect(await run(content)).toEqual(Array(times).fill({ path: "1", size: 2 }));
  });

  test.each([
    `The log says ${json}`,
    `${json} is in the log`,
    `<think>${json}`,
    `[${json}, {"name": "rm"}]`,
    `${tags} and ${tags}`,
  ])("does not run %j", async (content) => expect(await run(content)).toEqual([]));
});

describe("usage", () => {
  const prices = { input: 2, cachedInput: 0.5, output: 10 };
  const spent = async (usage: Json) =>
    (
      await work(
        connect([{ ...(await serve([reply({ tool_calls: [call("finish")] }, "stop", { usage })])), prices }]),
      )
    ).spent;

  test.each([
    { completion_tokens: 100_000, prompt_tokens_details: { cached_tokens: 400_000 } },
    { completion_tokens: 100_000, prompt_cache_hit_tokens: 400_000 },
    { completion_tokens: 5, total_tokens: 1_100_000, prompt_tokens_details: { cached_tokens: 400_000 } },
  ])("prices %j", async (usage) => {
    expect(await spent({ prompt_tokens: 1_000_000, ...usage })).toMatchObject({
      outputTokens: 100_000,
      cost: 2.4,
    });
  });

  test.each([undefined, null, { prompt_tokens: 0, completion_tokens: 0 }])(
    "estimates for %j",
    async (usage) => {
      const { inputTokens, outputTokens, cost } = await spent(usage);
      expect(Math.min(inputTokens, outputTokens, cost)).toBeGreaterThan(0);
    },
  );
});

describe("Responses", () => {
  const stateless: Rule = ({ store, input, tools }, path) => {
    if (path !== "/v1/responses" || store !== false) return failure(400, "Wrong route.");
    if (tools.some((tool: Json) => tool.strict !== false))
      return failure(400, "Invalid schema for function.");
    const bad = input.some((item: Json, position: number) => {
      if (item.type === "reasoning") return item.encrypted_content !== SEALED || !input[position + 1]?.id;
      if (item.type !== "function_call") return "reminder" in item || "writtenBy" in item;
      if (item.id && input[position - 1].type !== "reasoning") return true;
      return !input.some(
        (other: Json) => other.type === "function_call_output" && other.call_id === item.call_id,
      );
    });
    return bad
      ? failure(400, "The encrypted content could not be verified.", { code: "invalid_encrypted_content" })
      : undefined;
  };
  const reasoning = { type: "reasoning", id: "rs_1", summary: [], encrypted_content: SEALED };
  const calling = (name: string) => ({
    type: "function_call",
    id: `fc_${name}`,
    call_id: name,
    name,
    arguments: '{"path":"a"}',
  });
  const respond = (output: Json[], status = "completed"): Answer => ({
    body: { status, error: null, output, usage: { input_tokens: 50, output_tokens: 5 } },
  });
  const run = async (first: Answer) => {
    const server = await serve([first, respond([calling("finish")])], stateless);
    return { server, ...(await work(connect([{ ...server, api: "responses" }]))) };
  };

  test("reasoning items go back unchanged, with their calls", async () => {
    const { server, end, spent } = await run(respond([reasoning, calling("read")]));
    expect([end, spent.inputTokens]).toEqual([DONE, 100]);
    const output = { type: "function_call_output", call_id: "read", output: "text of a" };
    expect(server.requests[1]?.body.input).toEqual([...task, reasoning, calling("read"), output]);
  });

  test.each([
    ["is cut off", respond([reasoning], "incomplete")],
    ["has no encrypted content", respond([{ ...reasoning, encrypted_content: null }, calling("read")])],
  ])("reasoning that %s is not sent back", async (_, first) => {
    const { server, end } = await run(first);
    expect([end, server.rejected()]).toEqual([DONE, []]);
  });

  test("reasoning that the server no longer accepts is retold as text", async () => {
    const { server, end } = await run(
      respond([{ ...reasoning, encrypted_content: "stale" }, calling("read")]),
    );
    expect([end, server.rejected().length]).toEqual([DONE, 1]);
    expect(server.requests[2]?.body.input[1].content).toContain("text of a");
  });
});

describe("Ollama, which truncates in silence", () => {
  const ollama = (content: string) => reply({ content }, "stop", { system_fingerprint: "fp_ollama" });
  const loaded: Rule = (_, path) =>
    path === "/api/ps" ? { body: { models: [{ name: "model-0:latest", context_length: 4096 }] } } : undefined;
  const long = "word ".repeat(4000);

  test("an answer to a truncated history is dropped, and a shorter one is sent", async () => {
    const model = connect([await serve([ollama("half"), ollama("whole")], loaded)]);
    const history: Json = [...task, { role: "assistant", content: long }, { role: "user", content: "Next." }];
    expect((await model.complete(history, [], never)).message.content).toBe("whole");
  });

  test("a task that cannot fit names the setting", async () => {
    const model = connect([await serve([ollama("half")], loaded)]);
    await expect(model.complete([{ role: "user", content: long }], [], never)).rejects.toThrow(
      "OLLAMA_CONTEXT_LENGTH",
    );
  });
});
