import { type Allowance, addSpend, Budget, type Models, NOTHING_SPENT, type Spend } from "@regreen/model";
import type { Redactor } from "@regreen/redact";
import type { Stores } from "@regreen/replay";
import type { Mirror, Sandbox, SandboxJob } from "@regreen/workspace";
import type { RepairEvent, RepairRequest, Stage } from "./types.ts";

/** What a repair works with. None of it knows a forge or a database. */
export interface RepairServices {
  mirror: Mirror;
  /** Absent when the machine has none; the request must then say that no code runs. */
  sandbox: Sandbox | undefined;
  stores: Stores;
  models: Models | undefined;
  redactor: Redactor;
  emit(event: RepairEvent): void;
  /** Says why no more may be spent on models, beyond this repair's own limits. */
  overBudget?: () => string | undefined;
  /** For a user's own checkout: the installed packages and toolchains that its commands expect. */
  local?: LocalSetup;
}

export interface LocalSetup {
  copyInto(worktreeDir: string): Promise<void>;
  inherit: { env: Record<string, string>; path: string[]; readable: string[] };
}

/** One repair's shared state. Disposing of it ends its commands and removes its worktrees. */
export class RepairContext implements AsyncDisposable {
  readonly request: RepairRequest;
  readonly services: RepairServices;
  readonly signal: AbortSignal;
  /** The commit that CI tested: the head, or its merge with the target. */
  readonly tested: string;
  readonly budget: Budget;
  spent: Spend = NOTHING_SPENT;
  readonly resources = new AsyncDisposableStack();
  readonly #ended = new AbortController();
  readonly #background: Promise<unknown>[] = [];
  #job: Promise<SandboxJob> | undefined;

  constructor(request: RepairRequest, services: RepairServices, signal: AbortSignal, tested: string) {
    this.request = request;
    this.services = services;
    this.signal = AbortSignal.any([signal, this.#ended.signal]);
    this.tested = tested;
    this.budget = this.newBudget({ check: services.overBudget });
  }

  /** Whatever it is charged counts towards `spent`. */
  newBudget(limits: Partial<Allowance>): Budget {
    return new Budget({ ...this.request.options, ...limits }, (spend) => {
      this.spent = addSpend(this.spent, spend);
      this.services.emit({ type: "spend", spend });
    });
  }

  get mirror(): Mirror {
    return this.services.mirror;
  }

  job(): Promise<SandboxJob> {
    const { sandbox } = this.services;
    if (!sandbox || this.request.noCodeBecause)
      throw new Error("This repair may not run the repository's code.");
    const { trust, fromFork } = this.request;
    this.#job ??= sandbox.openJob({ trust, fromFork, signal: this.signal }).then((job) => {
      if (this.headHoldsPatch) job.sealNetwork(this.request.knownHosts);
      return this.resources.use(job);
    });
    return this.#job;
  }

  /** Whether the head is the bot's own branch, so that even a plain replay may run a model's code. */
  get headHoldsPatch(): boolean {
    return this.request.head !== this.request.author.head;
  }

  /** Gives the hosts that stay reachable; undefined when no command has run. */
  async sealNetwork(): Promise<string[] | undefined> {
    return (await this.#job)?.sealNetwork();
  }

  progress(stage: Stage, text: string): void {
    this.services.emit({ type: "progress", stage, text });
  }

  /** For work that may turn out not to be needed. The end of the repair cuts it short. */
  inBackground<Result>(work: Promise<Result>): Promise<Result> {
    this.#background.push(work.catch(() => {}));
    return work;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#ended.abort();
    await Promise.all(this.#background);
    await this.resources.disposeAsync();
  }
}
