// Drives real VS Code with the settings in docs/editors.md, and takes that page's screenshot.
// It needs go, code-server and chromium on PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Page } from "playwright-core";
import { pressUntil, quickOpen, withEditor } from "./editor";

const home = mkdtempSync(join(tmpdir(), "toolcallvet-"));
const folder = join(home, "agent");
const file = join(folder, "stream.go");
const correct = readFileSync("../testdata/stream.go", "utf8");
const squiggle = ".squiggly-warning";

// The only binary that the extension may find is the one installed below.
const path = process.env.PATH?.split(delimiter).filter(
  (dir) => !existsSync(join(dir, "toolcallvet")),
);
const env = { ...process.env, GOBIN: join(home, "bin"), PATH: path?.join(delimiter) };

const documented = /```json\n(.*?)```/s.exec(readFileSync("../../docs/editors.md", "utf8"))?.[1];
const settings: object = {
  ...JSON.parse(documented ?? ""),
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.quickSuggestions": { other: "off" },
  "editor.stickyScroll.enabled": false,
  "files.autoSave": "off",
  "security.workspace.trust.startupPrompt": "never",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.startupEditor": "none",
};

async function step(name: string, run: () => Promise<void>): Promise<void> {
  await run();
  console.log(`ok: ${name}`);
}

async function goTo(page: Page, text: string): Promise<void> {
  const before = correct.slice(0, correct.indexOf(text)).split("\n");
  await quickOpen(page, `:${before.length}:1`, `line ${before.length}`);
  for (const _ of before.at(-1) ?? "") {
    await page.keyboard.press("ArrowRight");
  }
}

async function typeBug(page: Page): Promise<void> {
  await goTo(page, "_, part");
  await page.keyboard.press("Delete");
  await page.keyboard.type("i");
  await goTo(page, "i := part.Index");
  await page.keyboard.press("Control+Shift+k");
  await page.locator(squiggle).first().waitFor();
}

async function save(page: Page): Promise<void> {
  await page.locator(".tab.dirty").waitFor();
  await page.keyboard.press("Control+s");
  await page.locator(".tab.dirty").waitFor({ state: "detached" });
}

async function scenario(page: Page): Promise<void> {
  const notice = page.locator(".notification-list-item", { hasText: "not on PATH or in GOBIN" });

  await step("an untrusted workspace does not start the extension", async () => {
    await page.getByRole("treeitem", { name: "stream.go" }).dblclick();
    await page.locator(".view-line", { hasText: "package" }).first().waitFor();
    await setTimeout(10_000);
    assert.equal(await notice.count(), 0);
    await page.locator(".statusbar-item", { hasText: "Restricted Mode" }).click();
    await page
      .getByRole("button", { name: /^Trust/ })
      .first()
      .click();
  });

  await step("a missing binary is explained, whatever path the workspace sets", async () => {
    await notice.getByText("go install").waitFor();
    await quickOpen(page, "stream.go", "stream.go");
    execFileSync("go", ["install", "-trimpath", "../../cmd/toolcallvet"], { env });
    await quickOpen(page, ">toolcallvet: Restart", "Restart Server");
    await quickOpen(page, ">Clear All Notifications", "Clear All Notifications");
    await page.keyboard.press("Control+b");
    await page.keyboard.press("Control+Alt+b");
  });

  await step("the server in GOBIN reports a typed bug", () => typeBug(page));

  await step("the quick fix restores the code", async () => {
    await pressUntil(page, "Control+Shift+m", ".markers-panel .marker-line");
    await page
      .locator(".markers-panel .marker-line")
      .first()
      .dblclick({ position: { x: 20, y: 5 } });
    await page.mouse.move(0, 0);
    await pressUntil(page, "Control+.", ".action-widget :text('Ignore wrongindex here')");
    await page.screenshot({ path: "../../docs/vscode.png" });
    await page.keyboard.press("Enter");
    await page.locator(squiggle).waitFor({ state: "detached" });
    await save(page);
    assert.equal(readFileSync(file, "utf8"), correct);
  });

  await step("saving fixes the file", async () => {
    await typeBug(page);
    await save(page);
    assert.equal(readFileSync(file, "utf8"), correct);
    await page.locator(squiggle).waitFor({ state: "detached" });
  });

  await step("a setting disables the rule", async () => {
    await typeBug(page);
    writeSettings({ "toolcallvet.disable": ["wrongindex"] });
    await page.locator(squiggle).waitFor({ state: "detached" });
  });
}

function writeSettings(workspace: object): void {
  mkdirSync(join(folder, ".vscode"), { recursive: true });
  writeFileSync(join(folder, ".vscode", "settings.json"), JSON.stringify(workspace));
}

try {
  cpSync("../testdata", folder, { recursive: true });
  writeSettings({ "toolcallvet.path": join(folder, "planted") });
  await withEditor({ home, folder, settings, env }, scenario);
} finally {
  rmSync(home, { recursive: true });
}
