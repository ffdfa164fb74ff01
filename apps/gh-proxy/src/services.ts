import type { AuditServices, Trail } from "./audit/trail.ts";
import type { Db } from "./database.ts";
import type { Repo } from "./repo.ts";
import type { ProxySettings } from "./settings.ts";

/** What lives as long as the proxy does. */
export interface Services extends AuditServices {
  settings: ProxySettings;
  ledgerDb: Db;
  /** By name in lower case. */
  repos: Map<string, Repo>;
}

/** A signed, well-formed call to a listed repository. */
export interface Call {
  services: Services;
  repo: Repo;
  trail: Trail;
}
