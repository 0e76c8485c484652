import * as vscode from 'vscode';
import type { AnswerValue } from '../../contract/study-file-questionnaire';
import type { StudyPageModel } from '../../contract/study-page';
import { momentQuestion } from '../../study/in-the-moment';
import type { StudyContext } from './context';

/** Asks the short question after a sampled intervention. It never takes the focus. */
export class Moments implements vscode.Disposable {
  question: StudyPageModel['moment'] = null;
  lastEditAt: number | null = null;
  private readonly timers = new Set<NodeJS.Timeout>();

  constructor(private readonly context: StudyContext) {}

  /** The help has had its answer. `about` is its title. */
  async consider(intervention: string, about: string, endedAt = Date.now()): Promise<void> {
    const { current, panel } = this.context;
    if (!current) return;
    const verdictNow = (): ReturnType<typeof momentQuestion> => {
      const candidate = { intervention, endedAt, lastEditAt: this.lastEditAt };
      return momentQuestion(current.enrolled, current.records, candidate, Date.now());
    };
    const verdict = verdictNow();
    if (verdict.type === 'skip') return;
    if (verdict.type === 'wait') {
      this.later(verdict.until - Date.now(), () => this.consider(intervention, about, endedAt));
      return;
    }
    // Under the journal's lock, another window's question counts against the limit too.
    const asked = await this.context.act((run) =>
      verdictNow().type === 'ask' ? run.ask(intervention) : [],
    );
    if (asked.length === 0) return;
    const { title, intro, items } = verdict.questionnaire;
    this.question = { intervention, about, title, intro, items, answers: {} };
    panel.update();
    if (!panel.isVisible) await this.invite(intervention);
  }

  async answer(intervention: string, answers: Record<string, AnswerValue | null>): Promise<void> {
    const given = Object.entries(answers).filter(([, value]) => value !== null);
    await this.context.act((run) =>
      given.flatMap(([item, value]) => run.answerMoment(intervention, item, value)),
    );
    if (this.question?.intervention === intervention) this.question = null;
    this.context.panel.update();
  }

  /** A question does not outlast its step. */
  dispose(): void {
    this.question = null;
    for (const timer of this.timers) clearTimeout(timer);
    this.timers.clear();
  }

  private later(delayMs: number, work: () => Promise<void>): void {
    const timer = setTimeout(() => {
      this.timers.delete(timer);
      this.context.attempt(work);
    }, delayMs);
    this.timers.add(timer);
  }

  private async invite(intervention: string): Promise<void> {
    const choice = await vscode.window.showInformationMessage(
      "The study has a quick question about Lull's last suggestion.",
      'Answer',
      'Skip',
    );
    if (choice === 'Answer') this.context.panel.show({ viewColumn: vscode.ViewColumn.Beside });
    if (choice === 'Skip') await this.answer(intervention, {});
  }
}
