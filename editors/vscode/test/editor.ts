import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium, type Page } from "playwright-core";
import which from "which";

/** Serves VS Code on loopback with the extension installed, and hands use() a page on the folder. */
export async function withEditor(
  options: { home: string; folder: string; settings: object; env: NodeJS.ProcessEnv },
  use: (page: Page) => Promise<void>,
): Promise<void> {
  const data = join(options.home, "data");
  mkdirSync(join(data, "User"), { recursive: true });
  writeFileSync(join(data, "User", "settings.json"), JSON.stringify(options.settings));
  const program = which.sync("code-server");
  const profile = ["--config", join(options.home, "config.yaml"), "--user-data-dir", data];
  profile.push("--extensions-dir", join(options.home, "extensions"));
  execFileSync(program, [...profile, "--install-extension", "toolcallvet.vsix"]);

  const offline = ["--disable-telemetry", "--disable-update-check"];
  const server = spawn(
    program,
    [...profile, ...offline, "--auth", "none", "--bind-addr", "127.0.0.1:0", options.folder],
    {
      env: { ...options.env, EXTENSIONS_GALLERY: "{}" },
      stdio: ["ignore", "pipe", "ignore"],
      detached: true,
    },
  );
  const closed = once(server, "close");
  // The program may be a wrapper script, so the signal goes to its whole group.
  const stop = () => server.pid && server.exitCode === null && process.kill(-server.pid);
  process.once("exit", stop);
  try {
    const url = await address(server.stdout);
    await using browser = await chromium.launch({
      executablePath: which.sync("chromium"),
      args: ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    const page = await browser.newPage({
      viewport: { width: 1200, height: 640 },
      deviceScaleFactor: 1.5,
    });
    page.setDefaultTimeout(60_000);
    await page.goto(url);
    await use(page).catch(async (error: unknown) => {
      await page.screenshot({ path: "dist/failure.png" });
      throw error;
    });
  } finally {
    process.off("exit", stop);
    stop();
    await closed;
  }
}

async function address(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const url = /listening on (http:\S+)/.exec(line)?.[1];
    if (url) {
      output.resume();
      return url;
    }
  }
  throw new Error("code-server ended before it listened");
}

/** Repeats a key press that VS Code drops while it is busy, until it has its effect. */
export async function pressUntil(page: Page, key: string, selector: string): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    await page.keyboard.press(key);
    try {
      return await page.locator(selector).first().waitFor({ timeout: 3000 });
    } catch (error) {
      if (attempt === 20) {
        throw error;
      }
      await page.keyboard.press("Escape");
    }
  }
}

/** Types into the Go to File box, which also takes ":line:column" and ">command". */
export async function quickOpen(page: Page, text: string, row: string): Promise<void> {
  await pressUntil(page, "Control+p", ".quick-input-box input:focus");
  await page.keyboard.type(text);
  await page.locator(".quick-input-list .monaco-list-row.focused", { hasText: row }).waitFor();
  await page.keyboard.press("Enter");
  await page.locator(".editor-instance .monaco-editor.focused").waitFor();
}
