import type { Diagnostic, PublishDiagnosticsParams } from 'vscode-languageserver-protocol';
import { URI } from 'vscode-uri';
import { NoVerdict } from './server';

// Servers often publish syntax errors first and type errors a moment later.
const SETTLE_MS = 500;

/**
 * Diagnostics that a server sends unasked. They are a verdict only if they name the version of the
 * text that they are about, and the server has then fallen quiet with no work in progress.
 */
export class PushedDiagnostics {
  private readonly latest = new Map<string, PublishDiagnosticsParams>();
  private readonly working = new Set<string | number>();
  private settling: NodeJS.Timeout | undefined;
  private onChange: (() => void) | undefined;
  private abandoned = false;

  constructor(private readonly waitMs: number) {}

  publish(params: PublishDiagnosticsParams): void {
    // Servers differ in how they spell an address.
    this.latest.set(URI.parse(params.uri).toString(), params);
    this.unsettle();
  }

  progress(token: string | number, working: boolean): void {
    if (working) this.working.add(token);
    else this.working.delete(token);
    this.unsettle();
  }

  /** Forgets what was published, because the texts are about to change. */
  clear(): void {
    this.latest.clear();
  }

  /** Ends all waiting: the server can be asked after all, or is gone. */
  abandon(): void {
    this.abandoned = true;
    clearTimeout(this.settling);
    this.onChange?.();
  }

  /** Resolves to undefined once abandoned. */
  async verdict(uri: string, version: number): Promise<Diagnostic[] | undefined> {
    const isQuiet = (): boolean => !this.settling && this.working.size === 0;
    await this.until(
      () => this.abandoned || (isQuiet() && this.latest.get(uri)?.version === version),
    );
    if (this.abandoned) return undefined;
    const published = this.latest.get(uri);
    if (published && typeof published.version !== 'number') {
      throw new NoVerdict('does not say which version of a file its errors are about');
    }
    if (published?.version !== version) throw new NoVerdict('did not report on the changed text');
    if (!isQuiet()) throw new NoVerdict('was still working on the project');
    return published.diagnostics;
  }

  private until(isDone: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        this.onChange = undefined;
        resolve();
      };
      const timer = setTimeout(finish, this.waitMs);
      this.onChange = () => {
        if (isDone()) finish();
      };
      this.onChange();
    });
  }

  private unsettle(): void {
    if (this.abandoned) return;
    clearTimeout(this.settling);
    this.settling = setTimeout(() => {
      this.settling = undefined;
      this.onChange?.();
    }, SETTLE_MS);
  }
}
