import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { promisify } from "node:util";
import which from "which";

/** Returns the server's path: the configured one, or else the first on PATH or in GOBIN. */
export async function findBinary(configured: string): Promise<string | undefined> {
  if (configured) {
    const path = configured.replace(/^~(?=[\\/])/, homedir());
    return isAbsolute(path) ? executable(path) : undefined;
  }
  const path = process.env.PATH?.split(delimiter) ?? [];
  return (await findIn(path, "toolcallvet")) ?? findIn([await goBin(path)], "toolcallvet");
}

async function executable(path: string): Promise<string | undefined> {
  return (await which(path, { nothrow: true })) ?? undefined;
}

/** Skips relative directories, in which a workspace could supply the program. */
async function findIn(dirs: string[], name: string): Promise<string | undefined> {
  const found = await Promise.all(
    dirs.filter(isAbsolute).map((dir) => executable(join(dir, name))),
  );
  return found.find(Boolean);
}

/** Returns where "go install" puts programs, or "" without a working go command. */
async function goBin(path: string[]): Promise<string> {
  const go = await findIn(path, "go");
  if (!go) {
    return "";
  }
  try {
    const { stdout } = await promisify(execFile)(go, ["env", "GOBIN", "GOPATH"], {
      cwd: homedir(),
    });
    const [gobin, gopath = ""] = stdout.split(/\r?\n/);
    return gobin || join(gopath.split(delimiter)[0] ?? "", "bin");
  } catch {
    return "";
  }
}
