// An editor in a script: it talks to `ngcast lsp` and keeps the texts of its open files.
import { spawn, spawnSync } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const CAPABILITIES = {
  textDocument: {
    hover: { contentFormat: ['markdown'] },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
  },
};

export function positionOf(text, offset) {
  const lines = text.slice(0, offset).split('\n');
  return { line: lines.length - 1, character: lines.at(-1).length };
}

export function offsetOf(text, { line, character }) {
  const before = text.split('\n').slice(0, line);
  return before.reduce((sum, it) => sum + it.length + 1, 0) + character;
}

/** What `ngcast check` finds, one line for each diagnostic. */
export function check(root, tsconfig = 'tsconfig.app.json') {
  const args = ['check', '-p', tsconfig, '--format', 'json'];
  const { stdout, stderr } = spawnSync(process.env.NGCAST, args, {
    cwd: root,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout).map(
    (it) => `${it.file}:${it.line}:${it.column} ${it.code} ${it.message}`,
  );
}

export class Client extends EventEmitter {
  /** What the server has shown or logged. */
  messages = [];
  #documents = new Map();
  #published = new Map();
  #buffer = Buffer.alloc(0);
  #count = 0;
  #stopped = new AbortController();

  /** Files are named by their paths from `root`. */
  static async start(root, { env = {}, processId = null } = {}) {
    const client = new Client();
    client.root = root;
    const options = { stdio: ['pipe', 'pipe', 'inherit'], env: { ...process.env, ...env } };
    client.server = spawn(process.env.NGCAST, ['lsp'], options);
    client.server.stdout.on('data', (chunk) => client.#read(chunk));
    client.exited = once(client.server, 'close').then(([code]) => {
      client.#stopped.abort();
      return code;
    });
    await client.request('initialize', { processId, capabilities: CAPABILITIES });
    client.notify('initialized', {});
    return client;
  }

  async stop() {
    await this.request('shutdown');
    this.notify('exit');
    return this.exited;
  }

  notify(method, params) {
    this.#send({ method, params });
  }

  async request(method, params) {
    const id = ++this.#count;
    this.#send({ id, method, params });
    const { result, error } = await this.next(`reply ${id}`);
    if (error) throw Object.assign(new Error(error.message), error);
    return result;
  }

  /** Resolves to the next message of a kind, or fails if the server ends first. */
  async next(event) {
    return (await once(this, event, { signal: this.#stopped.signal }))[0];
  }

  text(file) {
    return (
      this.#documents.get(file)?.text ?? fs.readFileSync(path.resolve(this.root, file), 'utf8')
    );
  }

  uri(file) {
    return pathToFileURL(path.resolve(this.root, file)).href;
  }

  file(uri) {
    return path.relative(this.root, fileURLToPath(uri));
  }

  /** Opens a file, or gives it a new text. */
  set(file, text = this.text(file)) {
    const textDocument = { uri: this.uri(file), version: ++this.#count };
    if (this.#documents.has(file)) {
      this.notify('textDocument/didChange', { textDocument, contentChanges: [{ text }] });
    } else {
      const languageId = file.endsWith('.ts') ? 'typescript' : 'html';
      this.notify('textDocument/didOpen', { textDocument: { ...textDocument, languageId, text } });
    }
    this.#documents.set(file, { text, version: textDocument.version });
  }

  /** Types into an open file, as a change of only that range. */
  insert(file, offset, text) {
    const [before, version] = [this.text(file), ++this.#count];
    const start = positionOf(before, offset);
    const contentChanges = [{ range: { start, end: start }, text }];
    const textDocument = { uri: this.uri(file), version };
    this.notify('textDocument/didChange', { textDocument, contentChanges });
    this.#documents.set(file, {
      text: before.slice(0, offset) + text + before.slice(offset),
      version,
    });
  }

  /** Drops all unsaved text. */
  closeAll() {
    for (const file of this.#documents.keys()) {
      this.notify('textDocument/didClose', { textDocument: { uri: this.uri(file) } });
    }
    this.#documents.clear();
  }

  saveAll() {
    for (const [file, { text }] of this.#documents) {
      // The file may be a hard link into a copy that must not change.
      fs.rmSync(path.resolve(this.root, file), { force: true });
      fs.writeFileSync(path.resolve(this.root, file), text);
    }
  }

  /** The place that `§` marks in a piece of the file's text, or that of an offset. */
  place(file, where) {
    const text = this.text(file);
    let offset = where;
    if (typeof where === 'string') {
      const start = text.indexOf(where.replace('§', ''));
      if (start < 0) throw new Error(`${file} has no ${where}`);
      offset = start + where.indexOf('§');
    }
    return { textDocument: { uri: this.uri(file) }, position: positionOf(text, offset) };
  }

  ask(method, file, where = 0, more = {}) {
    return this.request(`textDocument/${method}`, { ...this.place(file, where), ...more });
  }

  wholeRange(file) {
    const text = this.text(file);
    return { start: positionOf(text, 0), end: positionOf(text, text.length) };
  }

  written(file, { start, end }) {
    const text = this.text(file);
    return text.slice(offsetOf(text, start), offsetOf(text, end));
  }

  /** The diagnostics of a file's present text, in the form of `check`, once `isReady` takes them. */
  async diagnostics(file, isReady = () => true) {
    for (;;) {
      const { version, diagnostics = [] } = this.#published.get(file) ?? {};
      const lines = diagnostics.map(({ range: { start }, code, message }) => {
        return `${file}:${start.line + 1}:${start.character + 1} ${code} ${message}`;
      });
      if (version === this.#documents.get(file).version && isReady(lines)) return lines;
      await this.next('textDocument/publishDiagnostics');
    }
  }

  /** Applies a workspace edit to the unsaved texts. */
  apply({ changes }) {
    for (const [uri, edits] of Object.entries(changes)) {
      const file = this.file(uri);
      const before = this.text(file);
      const placed = edits.map(({ range, newText }) => ({
        start: offsetOf(before, range.start),
        end: offsetOf(before, range.end),
        newText,
      }));
      let text = before;
      for (const { start, end, newText } of placed.toSorted((a, b) => b.start - a.start)) {
        text = text.slice(0, start) + newText + text.slice(end);
      }
      this.set(file, text);
    }
  }

  /** Does what an editor does when a completion is chosen. */
  async accept(file, { textEdit, additionalTextEdits = [], command }) {
    this.apply({ changes: { [this.uri(file)]: [textEdit, ...additionalTextEdits] } });
    if (command) await this.request('workspace/executeCommand', command);
  }

  #send(message) {
    const body = JSON.stringify({ jsonrpc: '2.0', ...message });
    this.server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  #read(chunk) {
    this.#buffer = Buffer.concat([this.#buffer, chunk]);
    for (let header; (header = this.#buffer.indexOf('\r\n\r\n')) >= 0;) {
      const end = header + 4 + Number(/\d+/.exec(this.#buffer.toString('latin1', 0, header))[0]);
      if (this.#buffer.length < end) return;
      const message = JSON.parse(this.#buffer.toString('utf8', header + 4, end));
      this.#buffer = this.#buffer.subarray(end);
      this.#receive(message);
    }
  }

  #receive({ id, method, params, ...reply }) {
    if (!method) return this.emit(`reply ${id}`, reply);
    if (method === 'workspace/applyEdit') this.apply(params.edit);
    if (method.endsWith('Message')) this.messages.push(params.message);
    if (method.endsWith('publishDiagnostics')) this.#published.set(this.file(params.uri), params);
    if (id !== undefined) this.#send({ id, result: null });
    return this.emit(method, params);
  }
}
