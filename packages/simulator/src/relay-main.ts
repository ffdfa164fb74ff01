import { startRelayModel } from "./model/relay.ts";

const [folder, port = "0"] = process.argv.slice(2);
if (!folder || folder.startsWith("-") || !/^\d+$/.test(port)) {
  console.error("Usage: node relay-main.ts <folder> [port]");
  process.exit(2);
}

const relay = await startRelayModel({ folder, port: Number(port) }).catch((error: Error) => {
  console.error(`The relay cannot start: ${error.message}`);
  process.exit(2);
});
console.log(relay.url);
