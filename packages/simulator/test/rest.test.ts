import { describe, expect, test } from "vitest";
import { newApp } from "../src/github/credentials.ts";
import { appJwt, setUp } from "./support/github.ts";

async function withPull(options = {}) {
  const context = await setUp({ files: { "a.txt": "one\n" } }, options);
  context.repo.push({ branch: "feature", files: { "a.txt": "two\n" } });
  return { ...context, pull: context.repo.openPull({ head: "feature" }) };
}

describe("credentials", () => {
  test("a wrong token gets 401, and without one a repository does not exist", async () => {
    const { github, api } = await setUp();
    expect(await api("GET ~", undefined, { token: "wrong" })).toMatchObject({
      status: 401,
      body: { message: "Bad credentials" },
    });
    expect((await api("GET ~", undefined, { token: "" })).status).toBe(404);
    expect((await api("GET /user", undefined, { token: "" })).status).toBe(401);
    expect((await api("GET /repos/acme/other")).status).toBe(404);
    expect((await api("GET /user")).body).toMatchObject({ login: github.botLogin, type: "User" });
    expect(github.requests.map(({ hasToken }) => hasToken)).toEqual([false, false, false, true, true]);
  });

  test("an App trades a well-signed JWT for a token that lasts an hour", async () => {
    let time = Date.now();
    const { github, api } = await setUp({}, { app: true, now: () => time });
    const mint = async (jwt) =>
      api(`POST /app/installations/${github.app.installationId}/access_tokens`, {}, { token: await jwt });
    expect((await mint(appJwt(newApp({})))).status).toBe(401);
    expect((await mint(appJwt(github.app, "11m"))).status).toBe(401);
    expect((await mint(github.token)).status).toBe(401);

    const { token } = (await mint(appJwt(github.app))).body;
    time += 59 * 60_000;
    expect((await api("GET ~", undefined, { token })).status).toBe(200);
    time += 2 * 60_000;
    expect((await api("GET ~", undefined, { token })).status).toBe(401);
  });

  test("an App's commit is verified only when it names no author", async () => {
    const { repo, api } = await setUp({}, { app: true });
    const fields = {
      message: "Fix",
      tree: repo.git("rev-parse", "main^{tree}"),
      parents: [repo.head("main")],
    };
    const author = { name: "bot", email: "bot@example.com" };
    const signed = (await api("POST ~/git/commits", fields)).body;
    const unsigned = (await api("POST ~/git/commits", { ...fields, author })).body;
    expect([signed.verification.verified, unsigned.verification.verified]).toEqual([true, false]);

    repo.rejectPushes("GH013: Commits must have verified signatures.");
    expect((await api("POST ~/git/refs", { ref: "refs/heads/a", sha: unsigned.sha })).status).toBe(422);
    expect((await api("POST ~/git/refs", { ref: "refs/heads/a", sha: signed.sha })).status).toBe(201);
  });

  test("permissions ignore letter case, and a token that only reads cannot write", async () => {
    const { github, repo, api } = await setUp({ permissions: { Reader: "read" } });
    const permission = async (login) =>
      (await api(`GET ~/collaborators/${login}/permission`)).body.permission;
    expect([await permission("reader"), await permission("outsider")]).toEqual(["read", "none"]);
    repo.setPermission(github.botLogin, "read");
    expect((await api("POST ~/issues", { title: "No" })).status).toBe(403);
  });
});

describe("reading", () => {
  test("lists come in linked pages, also under a prefix", async () => {
    const { github, repo, api } = await setUp({}, { apiPrefix: "/api/v3" });
    repo.openIssue({ title: "Long" });
    for (let index = 0; index < 101; index++) repo.comment(1, "outsider", `Comment ${index}`);
    const first = await api("GET ~/issues/1/comments?per_page=500");
    const second = await api(`GET ${/<([^>]+)>; rel="next"/.exec(first.headers.get("link"))[1]}`);
    expect(github.apiUrl).toBe(`${github.serverUrl}/api/v3`);
    expect(first.body).toHaveLength(100);
    expect(second.body.map(({ body }) => body)).toEqual(["Comment 100"]);
    expect(second.headers.get("link")).not.toContain("next");
  });

  test("an unchanged answer is a 304 that costs no quota", async () => {
    const { repo, api } = await setUp();
    const first = await api("GET ~/actions/runs");
    const again = () =>
      api("GET ~/actions/runs", undefined, { headers: { "if-none-match": first.headers.get("etag") } });
    const unchanged = await again();
    expect([unchanged.status, unchanged.headers.get("x-ratelimit-remaining")]).toEqual([304, "4999"]);
    repo.addRun();
    expect((await again()).body.total_count).toBe(1);
  });

  test.each(["#12-fix", "feat/修正", "a+b", "fix(ui)/y", "a$b;c", "100%25"])(
    "the branch %s can be read",
    async (branch) => {
      const { repo, api } = await setUp();
      const sha = repo.push({ branch });
      expect((await api(`GET ~/branches/${encodeURIComponent(branch)}`)).body.commit.sha).toBe(sha);
      expect((await api(`GET ~/git/ref/${encodeURIComponent(`heads/${branch}`)}`)).body.object.sha).toBe(sha);
    },
  );

  test("a file is read at a ref, or else on the default branch", async () => {
    const { repo, api, pull } = await withPull();
    const { body } = await api(`GET ~/contents/a.txt?ref=${pull.headSha}`);
    expect([atob(body.content), body.sha]).toEqual(["two\n", repo.git("rev-parse", "feature:a.txt")]);
    expect(atob((await api("GET ~/contents/a.txt")).body.content)).toBe("one\n");
    expect((await api("GET ~/contents/none.txt")).status).toBe(404);
  });

  test("a former name redirects until another repository takes it", async () => {
    const { github, repo, api } = await setUp();
    repo.rename("store");
    const [read, write] = [await api("GET ~"), await api("POST ~/issues", { title: "Lost" })];
    expect([read.status, write.status, repo.issues.length]).toEqual([301, 307, 0]);
    expect((await api(`GET ${read.headers.get("location")}`)).body).toMatchObject({
      id: repo.id,
      full_name: "acme/store",
    });
    const successor = github.createRepo("acme/shop");
    expect((await api("GET ~")).body.id).toBe(successor.id);
  });

  test("a fork's run names no pull request, which is found by its head", async () => {
    const { repo, api } = await withPull();
    const fork = repo.fork("outsider");
    const sha = fork.push({ branch: "main", files: { "b.txt": "b" } });
    const run = repo.addRun({ pull: repo.openPull({ head: "main", fromFork: fork }).number });
    expect((await api(`GET ~/actions/runs/${run.id}`)).body).toMatchObject({
      head_sha: sha,
      head_branch: "main",
      pull_requests: [],
      head_repository: { full_name: "outsider/shop" },
    });
    expect((await api("GET ~/pulls?head=outsider:main")).body.map(({ number }) => number)).toEqual([2]);
    expect((await api("GET /repos/outsider/shop")).status).toBe(404);
  });
});

describe("writing", () => {
  test("refusals leave the state as it was", async () => {
    const { github, api } = await withPull();
    github.faults.noDrafts = true;
    const before = github.snapshot();
    const pull = { title: "Again", head: "feature", base: "main" };
    const outside = { event: "COMMENT", comments: [{ path: "a.txt", line: 9, body: "Here" }] };
    for (const [line, body, reason] of [
      ["POST ~/pulls", pull, "A pull request already exists"],
      ["POST ~/pulls", { ...pull, draft: true }, "Draft pull requests are not supported"],
      ["PATCH ~/pulls/1", { title: "x".repeat(257) }, "title is too long"],
      ["POST ~/issues/1/comments", { body: "x".repeat(65_537) }, "body is too long"],
      ["POST ~/pulls/1/reviews", outside, "could not be resolved"],
    ]) {
      const answer = await api(line, body);
      expect([answer.status, JSON.stringify(answer.body.errors)]).toEqual([
        422,
        expect.stringContaining(reason),
      ]);
    }
    expect(github.snapshot()).toEqual(before);
    await api("POST ~/issues/1/comments", { body: "x".repeat(65_536) });
    expect(github.snapshot()).not.toEqual(before);
  });

  test("the token can approve and merge, and a merge closes the issue that it names", async () => {
    const { repo, api, pull } = await withPull();
    const [named, quoted] = [repo.openIssue({ title: "Bug" }), repo.openIssue({ title: "Other" })];
    await api("PATCH ~/pulls/1", { body: "Fixes #2, not `fixes #3`" });
    await api("POST ~/pulls/1/reviews", { event: "APPROVE" });
    await api("PUT ~/pulls/1/merge", { merge_method: "squash" });
    expect(repo.reviews(1)).toMatchObject([{ state: "APPROVED" }]);
    expect(pull).toMatchObject({ state: "closed", merged: true, mergedAs: repo.head("main") });
    expect([repo.readFile("main", "a.txt"), named.state, quoted.state]).toEqual(["two\n", "closed", "open"]);
  });

  test("an edit shows in a comment's times, however soon it comes", async () => {
    const { repo, api } = await withPull({ now: () => 1_800_000_000_000 });
    const { id } = repo.comment(1, "maintainer", "Hello");
    repo.editComment(id, "/regreen apply");
    const { body } = await api(`GET ~/issues/comments/${id}`);
    expect(body.updated_at > body.created_at).toBe(true);
    expect((await api(`GET ~/pulls/comments/${id}`)).status).toBe(404);
  });

  test("deleting a cache without a ref removes it on every branch", async () => {
    const { repo, api } = await setUp();
    for (const branch of ["a", "b", "c"]) repo.addCache("npm", `refs/heads/${branch}`);
    expect((await api("DELETE ~/actions/caches?key=npm&ref=refs/heads/a")).body.total_count).toBe(1);
    expect((await api("DELETE ~/actions/caches?key=npm")).body.total_count).toBe(2);
    expect((await api("DELETE ~/actions/caches?key=npm")).status).toBe(404);
  });
});

describe("staged runs", () => {
  test("a log lies on another origin, behind a link that lasts a minute", async () => {
    let time = Date.now();
    const { github, repo, api } = await setUp({}, { now: () => time });
    const { jobs } = repo.addRun({
      jobs: [
        { name: "test", log: "boom", logStatus: [404] },
        { name: "old", logStatus: 410 },
      ],
    });
    const [late, expired] = jobs.map(({ id }) => `GET ~/actions/jobs/${id}/logs`);
    expect([(await api(late)).status, (await api(expired)).status]).toEqual([404, 410]);

    const link = (await api(late)).headers.get("location");
    expect(new URL(link).origin).not.toBe(github.apiUrl);
    expect(await (await fetch(link)).text()).toBe("boom");
    time += 61_000;
    expect((await api(`GET ${link}`)).status).toBe(403);
    expect(github.requests.filter(({ origin }) => origin === "logs").map(({ hasToken }) => hasToken)).toEqual(
      [false, true],
    );
  });

  test("a partial re-run lists the other jobs again under new ids", async () => {
    const { repo, api } = await setUp();
    const run = repo.addRun({ jobs: [{ name: "lint" }, { name: "test" }] });
    repo.rerun(run, { jobs: ["test"] });
    expect((await api(`POST ~/actions/runs/${run.id}/rerun-failed-jobs`)).status).toBe(403);
    repo.finishJob(run, { name: "test", conclusion: "success" });

    const jobsOf = async (attempt) =>
      (await api(`GET ~/actions/runs/${run.id}/attempts/${attempt}/jobs`)).body.jobs;
    const [first, second] = [await jobsOf(1), await jobsOf(2)];
    expect(first.map(({ conclusion }) => conclusion)).toEqual(["failure", "failure"]);
    expect(second.map(({ conclusion }) => conclusion)).toEqual(["failure", "success"]);
    expect(second[0].id).not.toBe(first[0].id);
    expect(run).toMatchObject({ attempt: 2, conclusion: "failure" });
  });
});

describe("faults", () => {
  const comment = ["POST ~/issues/1/comments", { body: "Hello" }];

  test("a canned answer has no effect, and is used up", async () => {
    const { github, repo, api } = await withPull();
    github.faults.respond(/^POST .*comments$/, { status: 502 });
    github.faults.rateLimit("comments", "secondary", { seconds: 7 });
    github.faults.rateLimit("comments", "primary");
    expect((await api(...comment)).status).toBe(502);
    expect((await api(...comment)).headers.get("retry-after")).toBe("7");
    expect((await api(...comment)).headers.get("x-ratelimit-remaining")).toBe("0");
    expect((await api(...comment)).status).toBe(201);
    expect(repo.comments(1)).toHaveLength(1);
  });

  test("a write can take effect and lose its answer", async () => {
    const { github, repo, api } = await withPull();
    github.faults.dropAfter("comments");
    await expect(api(...comment)).rejects.toThrow("fetch failed");
    expect(repo.comments(1)).toHaveLength(1);
  });

  test.each([false, true])("a request can be held (applied: %s)", async (applied) => {
    const { github, repo, api } = await withPull();
    const gate = github.faults.hold("comments", { applied });
    const answer = api(...comment);
    expect((await gate.reached).body).toEqual({ body: "Hello" });
    expect(repo.comments(1)).toHaveLength(Number(applied));
    gate.release();
    expect([(await answer).status, repo.comments(1).length]).toEqual([201, 1]);
  });
});
