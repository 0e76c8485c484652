import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { connect } from './engine-link.mjs';

/** An editor without a screen. It tells the real engine what the real editor would. */
export class Editor {
  /** The least recently used first. */
  documents = new Map();
  active = null;
  cards = [];
  /** What its language would offer for each file's error. */
  fixes = new Map();
  nowMs = 0;
  events = 0;
  #unsent = [];
  #link;
  #session;
  #onAdvanced;

  /** `onSample` gets the engine's memory each time that its clock has moved. */
  constructor(place, onSample) {
    const handlers = {
      'lull/present': ({ cards }) => (this.cards = cards),
      'lull/warning': ({ message }) => console.error(message),
      'bench/advanced': (sample) => this.#onAdvanced(onSample(sample, this.nowMs)),
    };
    const services = { 'lull/quickFixes': ({ uri }) => this.fixes.get(uri) ?? [] };
    ({ link: this.#link, session: this.#session } = connect({ ...place, handlers, services }));
  }

  start() {
    return this.#link.start();
  }

  end() {
    return this.#link.dispose();
  }

  report(fields, detail) {
    const stamp = { t: this.nowMs, at: this.#session.startedAt + this.nowMs, seq: ++this.events };
    this.#unsent.push({ event: { ...fields, ...stamp }, detail });
  }

  /** Sends what has happened, and lets this much time pass in the engine. */
  async wait(ms) {
    if (this.#unsent.length > 0) this.#notify('lull/sensed', { items: this.#unsent.splice(0) });
    this.nowMs += ms;
    await new Promise((resolve, reject) => {
      this.#onAdvanced = resolve;
      this.#link.sendNotification('bench/advance', { toMs: this.nowMs }).catch(reject);
    });
  }

  show(uri) {
    this.active = this.#open(uri);
    const about = { language: 'typescript', form: 'file', folder: 0 };
    this.report({ type: 'file-switch', file: uri, ...about });
  }

  close(uri) {
    this.documents.delete(uri);
    this.#notify('textDocument/didClose', { textDocument: { uri } });
  }

  moveTo(offset) {
    const { uri } = this.active;
    const { line } = this.active.positionAt(offset);
    this.#notify('lull/cursor', { uri, line });
    this.report({ type: 'selection', file: uri, offset, line, length: 0 });
    this.report({ type: 'viewport', file: uri, firstLine: line, lastLine: line + 40 });
  }

  edit(offset, deleted, text, origin = 'typing', document = this.active) {
    const { uri } = document;
    const [start, end] = [offset, offset + deleted].map((it) => document.positionAt(it));
    const contentChanges = [{ range: { start, end }, text }];
    const version = document.version + 1;
    TextDocument.update(document, contentChanges, version);
    this.#notify('textDocument/didChange', { textDocument: { uri, version }, contentChanges });
    this.report({
      ...{ type: 'edit', file: uri, origin, offset, line: start.line, deleted },
      ...{ inserted: text.length, newlines: text.split('\n').length - 1 },
      ...{ endsWith: /\w$/.test(text) ? 'word' : 'other', lineBalanced: true },
    });
  }

  save(document = this.active) {
    writeFileSync(fileURLToPath(document.uri), document.getText());
    this.report({ type: 'save', file: document.uri, manual: true });
  }

  setProblems(uri, problems, fixes = []) {
    this.fixes.set(uri, fixes);
    this.#notify('lull/problems', { uri, problems });
    this.report({ type: 'diagnostics', file: uri, errors: problems.length, warnings: 0 });
  }

  /** False if the text is no longer what the patches were made for. */
  apply(patches) {
    if (patches.some((it) => this.#open(it.uri).getText() !== it.baseText)) return false;
    for (const { uri, changes } of patches) {
      const document = this.#open(uri);
      const spans = changes.map(({ range, text }) => ({
        from: document.offsetAt(range.start),
        to: document.offsetAt(range.end),
        text,
      }));
      for (const { from, to, text } of spans.sort((a, b) => b.from - a.from)) {
        this.edit(from, to - from, text, 'lull', document);
      }
      this.save(document);
    }
    return true;
  }

  #open(uri) {
    let document = this.documents.get(uri);
    if (!document) {
      const text = readFileSync(fileURLToPath(uri), 'utf8');
      const textDocument = { uri, languageId: 'typescript', version: 1, text };
      document = TextDocument.create(uri, 'typescript', 1, text);
      this.#notify('textDocument/didOpen', { textDocument });
    }
    this.documents.delete(uri);
    this.documents.set(uri, document);
    return document;
  }

  #notify(method, message) {
    void this.#link.sendNotification(method, message);
  }
}
