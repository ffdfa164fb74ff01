import { addAbortListener, EventEmitter, once } from "node:events";
import { constants } from "node:fs";
import { open } from "node:fs/promises";
import PQueue from "p-queue";
import { becomeUser, limited, startConfined } from "../process/confine.ts";
import { KILLED, OutputPipe } from "../process/output.ts";
import { diskUsage, runProgram } from "../process/programs.ts";
import { openForwarderPort } from "./firewall.ts";
import { killProcesses, removeTraces, signalUser } from "./job-user.ts";
import type { RunRequest } from "./messages.ts";

export interface CellIds {
  uid: number;
  agentUid: number;
  /** A process cannot shed a group, so one group for each running command marks all of its children. */
  markerGroups: number[];
}

/**
 * A folder and the uid that works in it. While a command runs, the files are that uid's. Between commands
 * they are the agent's, and the cell's services are stopped.
 */
export class UidCell {
  readonly #ids: CellIds;
  readonly #folder: string;
  readonly #resources: AsyncDisposableStack;
  readonly #freeMarkers: number[];
  readonly #changes = new PQueue({ concurrency: 1 });
  readonly #events = new EventEmitter();
  readonly #closing = new AbortController();
  readonly #running = new Set<Promise<number>>();
  #commands = 0;
  #isAwake = false;

  private constructor(ids: CellIds, folder: string, resources: AsyncDisposableStack) {
    this.#ids = ids;
    this.#folder = folder;
    this.#resources = resources;
    this.#freeMarkers = [...ids.markerGroups];
  }

  /** The folder is held open and never again found by name, so the agent cannot swap in a link. */
  static async open(ids: CellIds, root: string, forwarderPort: number): Promise<UidCell> {
    await using resources = new AsyncDisposableStack();
    const folder = resources.use(await open(root, constants.O_DIRECTORY | constants.O_NOFOLLOW));
    if ((await folder.stat()).uid !== ids.agentUid) throw new Error(`${root} is not the agent's folder`);
    await removeTraces(ids.uid);
    resources.use(await openForwarderPort(ids.uid, forwarderPort));
    return new UidCell(ids, `/proc/self/fd/${folder.fd}`, resources.move());
  }

  async run(request: RunRequest, onOutput: (text: string) => void, kill: AbortSignal): Promise<number> {
    const marker = this.#freeMarkers.pop();
    if (marker === undefined) throw new Error("too many commands run in this cell at once");
    const exited = this.#run(request, marker, onOutput, AbortSignal.any([kill, this.#closing.signal]));
    this.#running.add(exited);
    try {
      return await exited;
    } finally {
      this.#running.delete(exited);
      this.#freeMarkers.push(marker);
    }
  }

  diskBytes(): Promise<number> {
    return diskUsage(this.#folder);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled(this.#running);
    await signalUser(this.#ids.uid, "KILL");
    await killProcesses(this.#ids.uid);
    await this.#resources.disposeAsync();
    await removeTraces(this.#ids.uid);
  }

  async #run(
    request: RunRequest,
    marker: number,
    onOutput: (text: string) => void,
    signal: AbortSignal,
  ): Promise<number> {
    const { command, limits, isService } = request;
    const commandLine = [...becomeUser(this.#ids.uid, marker), ...limited(command, limits)];
    using pipe = await OutputPipe.open("/tmp", onOutput);
    if (!isService) this.#commands++;
    try {
      if (!isService) await this.#changes.add(() => this.#wake());
      else if (!this.#isAwake) await once(this.#events, "awake", { signal }).catch(() => undefined);
      if (signal.aborted) return KILLED;
      const { child, exitCode } = startConfined(commandLine, pipe, signal, { detached: true });
      using _abort = addAbortListener(signal, () => child.kill("SIGKILL"));
      return await exitCode;
    } finally {
      if (!isService) this.#commands--;
      await this.#changes.add(() => this.#endCommand(marker));
    }
  }

  async #wake(): Promise<void> {
    if (this.#isAwake) return;
    await this.#changeOwner(this.#ids.agentUid, this.#ids.uid);
    if (this.#running.size > 1) await signalUser(this.#ids.uid, "CONT");
    this.#isAwake = true;
    this.#events.emit("awake");
  }

  async #endCommand(marker: number): Promise<void> {
    const { uid, agentUid } = this.#ids;
    await signalUser(uid, "STOP");
    // A command may tamper with the sender of a signal, which has its uid. So the senders' group goes too.
    await killProcesses(uid, [marker, uid]);
    if (!this.#isAwake) return;
    if (this.#commands > 0) return signalUser(uid, "CONT");
    this.#isAwake = false;
    await this.#changeOwner(uid, agentUid);
  }

  /** No link is followed, and only files of the one owner change hands, so root's never do. */
  async #changeOwner(from: number, to: number): Promise<void> {
    await runProgram(["chown", "-hR", `--from=${from}`, `${to}:${to}`, "."], {
      cwd: this.#folder,
      reject: false,
    });
  }
}
