/** Starts the project's own `ngcast lsp`, once a file of a project that has one is opened. */

import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { commands, window, workspace, type ExtensionContext, type TextDocument } from 'vscode';
import { LanguageClient, type Executable } from 'vscode-languageclient/node';

const LANGUAGES = ['html', 'typescript'];

let client: LanguageClient | undefined;
let hasExplained = false;

export function activate(context: ExtensionContext): void {
  context.subscriptions.push(
    workspace.onDidOpenTextDocument(startFor),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration('ngcast')) void restart();
    }),
    commands.registerCommand('ngcast.restart', restart),
    commands.registerCommand('ngcast.goToCounterpart', goToCounterpart),
  );
  for (const document of workspace.textDocuments) void startFor(document);
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) await stopping.dispose();
}

async function restart(): Promise<void> {
  await deactivate();
  hasExplained = false;
  await Promise.all(workspace.textDocuments.map(startFor));
}

/** One server serves the whole window: it finds the project of each file by itself. */
async function startFor(document: TextDocument): Promise<void> {
  if (client || document.uri.scheme !== 'file' || !LANGUAGES.includes(document.languageId)) return;
  const server = serverFor(document.uri.fsPath);
  if (!server) return explainAbsence(document.uri.fsPath);
  client = new LanguageClient('ngcast', server, {
    documentSelector: LANGUAGES.map((language) => ({ scheme: 'file', language })),
    middleware: {
      // VS Code takes a file's colours from one provider, and in a source that is TypeScript's.
      provideDocumentSemanticTokens: (shown, token, next) =>
        shown.languageId === 'html' ? next(shown, token) : null,
    },
  });
  await client.start();
  await commands.executeCommand('setContext', 'ngcast.isRunning', true);
}

function serverFor(file: string): Executable | undefined {
  const chosen = workspace.getConfiguration('ngcast').get<string>('path');
  if (chosen) return { command: chosen, args: ['lsp'] };
  const manifest = resolveFrom(file, 'ngcast/package.json');
  if (!manifest) return undefined;
  const { bin } = createRequire(manifest)(manifest) as { bin: { ngcast: string } };
  // The editor's own Node runs the package's launcher, so none need be on the PATH.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
  const args = [join(dirname(manifest), bin.ngcast), 'lsp'];
  return { command: process.execPath, args, options: { env } };
}

/** Outside Angular projects the extension stays silent. */
function explainAbsence(file: string): void {
  if (hasExplained || !resolveFrom(file, '@angular/core/package.json')) return;
  hasExplained = true;
  void window.showWarningMessage(
    'This project has no ngcast. Run "npm install --save-dev ngcast", then "ngcast: Restart Server".',
  );
}

function resolveFrom(file: string, request: string): string | undefined {
  try {
    return createRequire(file).resolve(request);
  } catch {
    return undefined;
  }
}

async function goToCounterpart(): Promise<void> {
  const editor = window.activeTextEditor;
  if (!client || !editor) return;
  const { document, selection } = editor;
  const place = client.code2ProtocolConverter.asTextDocumentPositionParams(
    document,
    selection.active,
  );
  await commands.executeCommand('ngcast.switch', place);
}
