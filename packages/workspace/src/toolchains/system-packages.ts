import { execaSync } from "execa";

/** Installing one of these also starts it, so to have its files is not enough. */
const SERVER = /-server(-[\d.]+)?$|^(postgresql(-\d+)?|redis|memcached|nginx|apache2|mongodb|mosquitto)$/;

let installed: Set<string> | undefined;

/** The Debian packages that `apt-get install` would have nothing to do for. Commands see their files below /usr. */
export function systemPackages(): Set<string> {
  installed ??= listInstalled();
  return installed;
}

function listInstalled(): Set<string> {
  const format = "${db:Status-Status} ${Package}\\n";
  const { stdout = "" } = execaSync("dpkg-query", ["--show", "--showformat", format], { reject: false });
  const names = stdout.match(/(?<=^installed ).+/gm) ?? [];
  return new Set(names.filter((name) => !SERVER.test(name)));
}
