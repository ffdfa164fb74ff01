import { createHmac } from "node:crypto";
import { expect, test } from "vitest";
import { setUp, startReceiver } from "./support/github.ts";

async function hooked(contentType = "json") {
  const context = await setUp();
  const receiver = await startReceiver();
  context.repo.addWebhook({ url: receiver.url, secret: "hook secret", contentType });
  await context.github.idle();
  return {
    ...context,
    receiver,
    events: () => receiver.received.map(({ headers }) => headers["x-github-event"]),
  };
}

test.each([
  ["json", (body) => body],
  ["form", (body) => new URLSearchParams(body).get("payload")],
])("a %s delivery is signed over its raw body", async (contentType, decode) => {
  const { github, repo, receiver } = await hooked(contentType);
  repo.openIssue({ title: "a + b & 修正", author: "helper[bot]" });
  await github.idle();
  const { headers, body } = receiver.received[1];
  expect(headers["x-hub-signature-256"]).toBe(
    `sha256=${createHmac("sha256", "hook secret").update(body).digest("hex")}`,
  );
  expect(JSON.parse(decode(body))).toMatchObject({
    issue: { title: "a + b & 修正" },
    sender: { type: "Bot" },
  });
});

test("the bot's own writes fire events", async () => {
  const { github, api, events } = await hooked();
  await api("POST ~/issues", { title: "Mine" });
  await api("POST ~/issues/1/comments", { body: "Mine too" });
  await github.idle();
  expect(events()).toEqual(["ping", "issues", "issue_comment"]);
  expect(github.deliveries.at(-1)).toMatchObject({
    status: 202,
    payload: { sender: { login: github.botLogin } },
  });
});

test("a dropped delivery comes only when asked for, under its first id", async () => {
  const { github, repo, receiver, events } = await hooked();
  github.faults.dropWebhooks = true;
  repo.push({});
  await github.idle();
  expect(events()).toEqual(["ping"]);
  const { id } = github.deliveries.at(-1);
  await github.redeliver(id);
  expect(receiver.received[1].headers["x-github-delivery"]).toBe(id);
});

test("held deliveries wait, and one to a closed port is lost", async () => {
  const { github, repo, api, receiver, events } = await hooked();
  const release = github.faults.holdWebhooks();
  repo.push({});
  await api("GET ~");
  expect(events()).toEqual(["ping"]);
  release();
  await github.until(() => events().includes("push"));

  await github.idle();
  await receiver.close();
  repo.push({});
  await github.idle();
  expect(github.deliveries.map(({ status }) => status)).toEqual([202, 202, "unreachable"]);
});
