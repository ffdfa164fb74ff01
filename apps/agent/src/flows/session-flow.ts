import { rmSync } from "node:fs";
import { join } from "node:path";
import { NOTHING_SPENT, TranscriptFile } from "@regreen/model";
import { type Run, STATUS_TOPIC } from "@regreen/protocol";
import type { Ruling } from "@regreen/repair";
import { isFinalRefusal } from "../queue/worker-pool.ts";
import {
  type Outcome,
  pullNumberOf,
  type Session,
  type SessionState,
  type Subject,
  sessionId,
  type Work,
} from "../session.ts";
import type { Turn } from "./turn.ts";

/** A session during one turn. Each change of state is stored, logged and written to the transcript. */
export class SessionFlow {
  readonly turn: Turn;
  readonly session: Session;
  readonly dir: string;
  readonly transcript: TranscriptFile;

  constructor(turn: Turn, session: Session) {
    this.turn = turn;
    this.session = session;
    this.dir = join(turn.services.dataDir, "sessions", session.id);
    this.transcript = new TranscriptFile(join(this.dir, "transcript.jsonl"), turn.services.redactor);
    turn.sessionId = session.id;
  }

  static resume(turn: Turn, subject: Subject): SessionFlow | undefined {
    const session = turn.services.sessions.openFor(turn.repo, subject);
    return session && new SessionFlow(turn, session);
  }

  static begin(turn: Turn, subject: Subject, branch: string, run: Run): SessionFlow {
    const { repo, services } = turn;
    const number = pullNumberOf(subject);
    const cause = { kind: "run", runId: run.id, attempt: run.attempt } as const;
    // A new pull request goes on from the work that was done on its branch.
    const draft = run.fromFork ? undefined : services.sessions.openFor(repo, `branch:${branch}`)?.work.draft;
    const flow = new SessionFlow(turn, {
      id: sessionId(repo, subject, run.id, services.sessions.countFor(repo, subject)),
      repo,
      subject,
      branch,
      thread: number ? { number } : { commit: run.headSha },
      botPull: null,
      state: "working",
      outcome: null,
      rule: null,
      reason: null,
      wakeAt: null,
      spent: NOTHING_SPENT,
      createdAt: Date.now(),
      updatedAt: Date.now(),
      work: {
        cause,
        draft,
        head: run.headSha,
        failures: [],
        diagnosed: [],
        carryOvers: 0,
        rounds: 0,
        hasStatusComment: false,
      },
    });
    flow.save();
    return flow;
  }

  get work(): Work {
    return this.session.work;
  }

  /** For flows that only run while the session has a pull request of its own. */
  get botPull(): number {
    if (this.session.botPull === null) throw new Error("The session has no pull request.");
    return this.session.botPull;
  }

  get logsDir(): string {
    return join(this.dir, "logs");
  }

  save(): void {
    this.turn.services.sessions.save(this.session);
  }

  note(stage: string, text: string): void {
    const { event, services } = this.turn;
    services.log.info({ session: this.session.id, delivery: event.delivery ?? undefined, stage }, text);
  }

  startWorking(): void {
    this.session.state = "working";
    this.save();
  }

  /** Gives the ruling back, as the turn's result. */
  settle(state: SessionState, outcome: Outcome | null, ruling: Ruling, wakeInMs?: number): Ruling {
    const { rule } = ruling;
    const reason = this.turn.services.redactor.text(ruling.reason);
    const wakeAt = wakeInMs === undefined ? null : Date.now() + Math.ceil(wakeInMs);
    Object.assign(this.session, { state, outcome, rule, reason, wakeAt });
    this.save();
    this.transcript.append({ type: "outcome", state, outcome, rule, reason });
    this.note("outcome", `${outcome ?? state} (${rule}): ${reason}`);
    if (state === "closed") rmSync(this.logsDir, { recursive: true, force: true });
    return ruling;
  }

  /** What has been proposed stays so. */
  skip(ruling: Ruling): Ruling {
    return this.settle("awaiting-person", this.work.proposal ? "proposed" : "skipped", ruling);
  }

  /** Writes the session's one comment. A refusal is logged: there is nowhere else to say it. */
  async showStatus(body: string, cause = this.work.cause): Promise<void> {
    if (this.turn.settings.mode === "observe") return;
    try {
      await this.turn.write("comment.upsert", cause, {
        thread: this.session.thread,
        topic: STATUS_TOPIC,
        body,
      });
      this.work.hasStatusComment = true;
    } catch (error) {
      if (!isFinalRefusal(error)) throw error;
      this.note("deliver", `The comment was refused (${error.code}): ${error.message}`);
    }
  }
}
