import { commands, type ExtensionContext, env, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { findBinary } from "./binary";

const name = "toolcallvet";
const install = "go install github.com/toolcallvet/toolcallvet/cmd/toolcallvet@latest";

let client: LanguageClient | undefined;
let lastRestart = Promise.resolve();

export function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    commands.registerCommand(`${name}.restart`, restart),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(`${name}.path`)) {
        await restart();
      }
    }),
  );
  return restart();
}

export async function deactivate(): Promise<void> {
  const old = client;
  client = undefined;
  if (old?.isRunning()) {
    await old.dispose();
  }
}

/** Restarts take turns, so that two servers never run at once. */
function restart(): Promise<void> {
  lastRestart = lastRestart
    .then(deactivate)
    .then(start)
    .catch((error: unknown) => void window.showErrorMessage(`${name}: ${error}`));
  return lastRestart;
}

async function start(): Promise<void> {
  const configured = workspace.getConfiguration(name).get("path", "");
  const command = await findBinary(configured);
  if (!command) {
    void explainMissing(configured);
    return;
  }
  client = new LanguageClient(
    name,
    { command, args: ["lsp"] },
    {
      documentSelector: [{ scheme: "file", language: "go" }],
      initializationOptions: () => workspace.getConfiguration(name),
      synchronize: { configurationSection: name },
    },
  );
  await client.start();
}

async function explainMissing(configured: string): Promise<void> {
  const problem = configured
    ? `The setting ${name}.path is not the absolute path of a program.`
    : `${name} is not on PATH or in GOBIN.`;
  const copy = "Copy Command";
  const retry = "Retry";
  const message = `${problem} Install it with: ${install}`;
  let choice = await window.showErrorMessage(message, copy, retry);
  if (choice === copy) {
    await env.clipboard.writeText(install);
    choice = await window.showInformationMessage(
      "Run the command in a terminal, then retry.",
      retry,
    );
  }
  if (choice === retry) {
    await restart();
  }
}
