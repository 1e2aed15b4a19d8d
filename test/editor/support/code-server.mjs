import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { copyFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fromCondaForge, onPath, run } from "../../tools.mjs";

export const findCodeServer = () =>
  onPath("code-server") ?? fromCondaForge("code-server", "code-server", ["code-server"]);

// Paths are relative to the profile, because conda-forge's launcher splits its arguments at spaces.
const profileArgs = ["--config", "config.yaml", "--user-data-dir", "data", "--extensions-dir", "extensions"];

function processOptions(profile, password) {
  const PATH = dirname(findCodeServer()) + delimiter + process.env.PATH;
  // The rest would point it at another port, another password or an editor that is already running.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(PORT$|HASHED_|VSCODE_|CODE_SERVER_)/.test(name));
  const env = { ...Object.fromEntries(inherited), PATH, PASSWORD: password, EXTENSIONS_GALLERY: "{}" };
  return { cwd: profile.home, env };
}

export function installInCodeServer(profile, vsix) {
  copyFileSync(vsix, join(profile.home, "extension.vsix"));
  const options = { ...processOptions(profile), stdio: ["ignore", "ignore", "inherit"] };
  run(findCodeServer(), [...profileArgs, "--install-extension", "extension.vsix"], options);
}

/** Starts code-server on a free loopback port, behind a new password. It ends with this process at the latest. */
export async function startCodeServer(profile, extraArgs = []) {
  const password = randomBytes(12).toString("hex");
  const args = ["--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check", "--disable-proxy"];
  // The shell leads a process group, and ends it when our end of its standard input closes.
  const supervise = 'exec 3<&0; (read _ <&3; kill -KILL 0) & "$@" </dev/null; kill -KILL 0';
  const server = spawn("sh", ["-c", supervise, "sh", findCodeServer(), ...profileArgs, ...args, ...extraArgs], {
    ...processOptions(profile, password),
    detached: true,
  });
  const ended = new Promise((resolve) => server.on("close", resolve));

  let log = "";
  const origin = await new Promise((resolve, reject) => {
    const read = (chunk) => {
      log += chunk;
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(log);
      if (address) resolve(address[1]);
    };
    server.stdout.on("data", read);
    server.stderr.on("data", read);
    ended.then(() => reject(new Error(`code-server ended before it listened:\n${log}`)));
  });

  return {
    origin,
    password,
    /** The workspace's address. `paths` are workbench options such as `extensionDevelopmentPath` or `openFile`. */
    address(paths) {
      const remote = (path) => `vscode-remote://${new URL(origin).host}${encodeURI(path)}`;
      const payload = JSON.stringify(Object.entries(paths).map(([option, path]) => [option, remote(path)]));
      return `${origin}/?${new URLSearchParams({ folder: profile.workspace, payload })}`;
    },
    stop() {
      server.stdin.destroy();
      return new Promise((resolve) => (server.signalCode ? resolve() : server.on("exit", resolve)));
    },
  };
}
