import { ExpressionEvaluationError } from "@actions/expressions";
import type { Cell, CommandResult } from "@regreen/workspace";
import { type Stores, startService, ToolchainError } from "@regreen/workspace/toolchains";
import type { InstallInCi } from "../registry-failures.ts";
import type { Plan, PlanStep, ReplayResult, RunOptions, StepVerdict } from "../types.ts";
import { Dependencies } from "./dependencies.ts";
import { JobState, noProgress, type Progress } from "./job-state.ts";
import { type Inherited, Machine } from "./machine.ts";
import { type Judgement, StepRunner } from "./step-runner.ts";
import { REMOVE_TASK_CACHES } from "./task-caches.ts";

export interface ReplayOptions {
  /** Its `work/` holds the checkout. */
  cell: Cell;
  stores: Stores;
  /** The repository and the trust level. Replays share dependencies only within a scope, and none without one. */
  cacheScope?: string;
  /** Lets the first `run` fill the dependency cache. Only for a cell that no model has touched. */
  saveCache?: boolean;
  inherit?: Inherited;
  /** Ends the wait for a toolchain. Commands end with their sandbox job. */
  signal?: AbortSignal;
}

export interface ShellOptions {
  timeoutMs?: number;
  /** By default the step that failed, or else the end of the last run. */
  step?: number;
  /** Relative to the checkout; by default its root. */
  directory?: string;
}

export function openReplay(plan: Plan, options: ReplayOptions): Replay {
  return new Replay(plan, options);
}

/** A plan being run in one cell, one call at a time. */
export class Replay implements AsyncDisposable {
  readonly #plan: Plan;
  readonly #options: ReplayOptions;
  readonly #state: JobState;
  readonly #machine: Machine;
  readonly #runner: StepRunner;
  readonly #dependencies?: Dependencies;
  readonly #usesHashFiles: boolean;
  /** The job's progress before each step that has had its turn. */
  readonly #before = new Map<number, Progress>();
  #services = new AsyncDisposableStack();
  #failing?: number;

  constructor(plan: Plan, options: ReplayOptions) {
    const { cell, stores, cacheScope, inherit } = options;
    this.#plan = plan;
    this.#options = options;
    this.#state = new JobState(plan, cell);
    this.#dependencies =
      cacheScope === undefined
        ? undefined
        : new Dependencies(cell, stores.dependencies, cacheScope, options.saveCache === true);
    this.#machine = new Machine(cell, stores, inherit, options.signal);
    this.#runner = new StepRunner(cell, this.#state, this.#machine, this.#dependencies);
    this.#usesHashFiles = /hashFiles\(/i.test(JSON.stringify(plan));
  }

  /** Runs the job from its start, and gives a verdict for every step. */
  async run(options: RunOptions = {}): Promise<ReplayResult> {
    if (this.#before.size > 0) await this.#removeTaskCaches();
    this.#runner.installInCi = this.#installInCi(this.#options.saveCache === true && this.#before.size === 0);
    this.#before.clear();
    this.#failing = undefined;
    this.#state.progress = noProgress();

    const serviceFailure = await this.#startServices();
    const steps: StepVerdict[] = [];
    let stopped: string | undefined;
    for (const index of this.#plan.steps.keys()) {
      if (index === options.stopBefore) stopped ??= "The replay stopped before this step.";
      const unserved: Judgement | undefined =
        serviceFailure === undefined ? undefined : { status: "environment", reason: serviceFailure };
      const verdict = await this.#verdict(index, async () =>
        stopped ? { status: "not-run", reason: stopped } : (unserved ?? this.#takeTurn(index)),
      );
      steps.push(verdict);
      options.onStep?.(verdict);
      stopped ??= this.#reasonToStop(verdict, options);
      if (verdict.status === "failed" || verdict.status === "environment") this.#failing ??= index;
    }
    if (steps.every((step) => step.role !== "setup" || !/^(failed|environment)$/.test(step.status)))
      await this.#dependencies?.saveDownloads();
    this.#dependencies?.stopSaving();
    this.#runner.installInCi = this.#installInCi(false);
    return { steps, tools: this.#toolLabels() };
  }

  /** Runs one step again on the files as they are now, with the variables and tools that it had. */
  async rerun(index: number): Promise<StepVerdict> {
    await this.#removeTaskCaches();
    return this.#asBefore(index, () => this.#verdict(index, () => this.#takeTurn(index)));
  }

  /** Runs a bash command with the toolchains, variables and services of a step. */
  shell(
    command: string,
    { timeoutMs, directory, step = this.#failing }: ShellOptions = {},
  ): Promise<CommandResult> {
    this.#dependencies?.stopSaving();
    return this.#asBefore(step, () =>
      this.#runner.shell(command, step === undefined ? {} : this.#step(step), timeoutMs, directory),
    );
  }

  /** A step's working directory, relative to the checkout; "" is its root. */
  directoryOf(index: number): string {
    return this.#runner.directories.get(this.#step(index)) ?? this.#step(index).directory;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#services.disposeAsync();
    await this.#machine[Symbol.asyncDispose]();
  }

  /** A patch may ask for a package that CI was never asked for. */
  #installInCi(untouched: boolean): InstallInCi {
    const { packageMissingInCi } = this.#plan;
    if (packageMissingInCi) return "failed";
    return packageMissingInCi === false && untouched ? "passed" : "unknown";
  }

  #step(index: number): PlanStep {
    const step = this.#plan.steps[index];
    if (!step) throw new RangeError(`The plan of ${this.#plan.name} has no step ${index}.`);
    return step;
  }

  async #verdict(index: number, judge: () => Promise<Judgement>): Promise<StepVerdict> {
    const { name, role, command } = this.#step(index);
    const started = performance.now();
    const judgement = await judge();
    return {
      index,
      name,
      role,
      command,
      ...judgement,
      seconds: Math.round(performance.now() - started) / 1000,
    };
  }

  async #takeTurn(index: number): Promise<Judgement> {
    const step = this.#step(index);
    if (!this.#before.has(index)) this.#before.set(index, structuredClone(this.#state.progress));
    try {
      const judgement = await this.#judge(step, index);
      this.#state.leaveCalls(step, this.#plan.steps[index + 1]);
      return judgement;
    } catch (error) {
      if (!(error instanceof ExpressionEvaluationError)) throw error;
      return {
        status: "environment",
        reason: `An expression of this step cannot be evaluated here: ${error.message}`,
      };
    }
  }

  async #judge(step: PlanStep, index: number): Promise<Judgement> {
    if (step.role === "deploy") return { status: "not-run", reason: "Regreen never deploys or publishes." };
    if (!(await this.#runner.isDue(step, this.#usesHashFiles)))
      return { status: "skipped", reason: "Its condition is false." };
    const gap = this.#plan.gaps.find((candidate) => candidate.step === index);
    if (gap) return { status: gap.kind === "runner" ? "environment" : "not-run", reason: gap.detail };
    return this.#runner.perform(step);
  }

  #reasonToStop({ index, name, role, status }: StepVerdict, options: RunOptions): string | undefined {
    const gap = this.#plan.gaps.find((candidate) => candidate.step === index);
    // Set-up alone goes as far as it can.
    if (gap && status !== "skipped")
      return gap.confined || options.stopBefore !== undefined
        ? undefined
        : `It depends on "${name}", which cannot be replayed.`;
    if (status === "not-run" && role === "setup") return `It depends on "${name}", which did not run.`;
    if (status !== "failed" && status !== "environment") return undefined;
    const goesOn = options.pastFailures || index > (options.continueAfter ?? Number.POSITIVE_INFINITY);
    return goesOn && role === "check" ? undefined : `The earlier step "${name}" did not pass.`;
  }

  async #asBefore<T>(index: number | undefined, action: () => Promise<T>): Promise<T> {
    const earlier = index === undefined ? undefined : this.#before.get(index);
    if (!earlier) return action();
    const current = this.#state.progress;
    this.#state.progress = structuredClone(earlier);
    return action().finally(() => {
      this.#state.progress = current;
    });
  }

  /** Starts the job's servers empty. Gives the reason if one does not start. */
  async #startServices(): Promise<string | undefined> {
    const { cell, stores, signal } = this.#options;
    await this.#services.disposeAsync();
    this.#services = new AsyncDisposableStack();
    try {
      for (const service of this.#plan.services) {
        const toolchain = await stores.toolchains.provide(service.tool, service.version, signal);
        this.#services.use(await startService(cell, service, toolchain));
        this.#state.progress.toolchains.push(toolchain);
        this.#state.progress.path.push(toolchain.bin);
      }
      return undefined;
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof ToolchainError) return error.message;
      throw error;
    }
  }

  #toolLabels(): string[] {
    const { toolchains } = this.#state.progress;
    const labels = toolchains.map((toolchain) => toolchain.label).reverse();
    const usesOwnNode =
      toolchains.length === this.#plan.services.length ||
      toolchains.some(({ tool }) => /^(pnpm|yarn)$/.test(tool));
    const isOwn =
      usesOwnNode && !this.#options.inherit?.path && !toolchains.some(({ tool }) => tool === "node");
    return [...new Set([...(isOwn ? [`node ${process.versions.node}`] : []), ...labels])];
  }

  async #removeTaskCaches(): Promise<void> {
    await this.#options.cell.run({ argv: ["bash", "-c", REMOVE_TASK_CACHES] });
  }
}
