import * as vscode from 'vscode';
import { BadInput, messageOf } from '../../contract/bad-input';
import type { StudyMessage, StudyPageModel } from '../../contract/study-page';
import type { StudyRecord } from '../../contract/study-record';
import { isJoined } from '../../study/enrolments';
import { eraseStudy, freezeStudy } from '../../study/folder';
import type { StudyRun } from '../../study/run';
import type { AppliedEdits } from '../answer/applied';
import type { Board } from '../board';
import type { EngineLink } from '../client/link';
import { studyKeyName } from '../model/setting';
import { forNotification } from '../plain-text';
import type { Settings } from '../settings';
import type { Previews } from '../show/previews';
import type { StudyContext } from './context';
import { closeFilesIn } from './files';
import { StudyFinder } from './finder';
import { Follower } from './follower';
import { askToJoin, askToPreview, keepKey, type Invitation } from './joining';
import { confirmWithdrawal, saveBundle } from './leaving';
import { Moments } from './moments';
import { observeForStudy } from './observer';
import { pageModelOf } from './page-model';
import { StudyPanel } from './panel';
import type { Participation } from './participation';
import { describeRecorded, RECORDED_TITLE } from './recorded';
import { StudyStatus } from './status';
import { goOn, keepAnswer, presentHash, skippedStep, SOURCE_NOTE } from './steps';
import { Tasks } from './tasks';
import { Tiers } from './tiers';

export interface StudyParts {
  extension: vscode.ExtensionContext;
  link: EngineLink;
  settings: Settings;
  board: Board;
  previews: Previews;
  applied: AppliedEdits;
}

/** A window's part in a study, from joining to the bundle. */
export class Studies implements StudyContext, vscode.Disposable {
  readonly link: EngineLink;
  readonly panel: StudyPanel;
  private readonly finder: StudyFinder;
  private readonly follower: Follower;
  private readonly tiers = new Tiers(this);
  private readonly tasks = new Tasks(this, this.tiers);
  private readonly moments = new Moments(this);
  private readonly status = new StudyStatus();
  private readonly listeners: vscode.Disposable;
  private readonly damaged = new Set<string>();
  private invitation: Invitation | null = null;

  constructor(private readonly parts: StudyParts) {
    const { extension, settings, board } = parts;
    const follow = (): void => this.attempt(() => this.follower.follow());
    this.link = parts.link;
    this.panel = new StudyPanel(extension.extensionUri, {
      model: () => this.pageModel(),
      message: (message) => this.attempt(() => this.handle(message)),
      closed: () => this.attempt(() => this.dropUnjoined()),
    });
    this.finder = new StudyFinder(follow, (error) => {
      if (!this.damaged.has(messageOf(error))) this.complain(error);
      this.damaged.add(messageOf(error));
    });
    this.follower = new Follower(this, settings, this.finder, {
      stepChanged: (isOpening) => this.attempt(() => this.meetStep(isOpening)),
      stretchChanged: () => {
        parts.applied.forget();
        this.tasks.forgetCheck();
      },
      timeUp: (step) => this.attempt(() => this.tasks.end(step, null)),
      followed: () => this.redraw(),
    });
    const { tiers, tasks, moments } = this;
    this.listeners = vscode.Disposable.from(
      observeForStudy({ context: this, board, tiers, moments, extension }),
      vscode.workspace.onDidGrantWorkspaceTrust(follow),
      vscode.window.onDidChangeWindowState(follow),
      vscode.window.onDidChangeWindowState(() => this.attempt(() => tasks.saveForOtherWindow())),
    );
  }

  get current(): Participation | null {
    return this.follower.current;
  }

  /** Before the first session, so that a participant's window never starts a personal one. */
  async restore(): Promise<void> {
    await this.follower.follow().catch((error: unknown) => this.complain(error));
  }

  /** A new engine has no scripts, and may have made the data folder that is to be watched. */
  engineStarted(): void {
    this.attempt(() => this.follower.follow());
  }

  async act(decide: (run: StudyRun) => StudyRecord[], now?: number): Promise<StudyRecord[]> {
    const session = this.link.regime?.logging ? this.link.sessionId || null : null;
    const added = (await this.current?.act(session, decide, now)) ?? [];
    if (added.length > 0) await this.follower.follow();
    return added;
  }

  attempt(work: () => Promise<unknown>): void {
    work().catch((error: unknown) => this.complain(error));
  }

  /** Joins a study, or previews one. */
  async open(how: 'join' | 'preview', file?: vscode.Uri): Promise<void> {
    await this.dropUnjoined();
    if (this.current?.isOver === false) {
      this.panel.show();
      throw new BadInput('You are in a study already. Finish it or withdraw first.');
    }
    const invitation = await (how === 'join'
      ? askToJoin(this.follower.dataFolder, file, (folder) => this.showFinished(folder))
      : askToPreview(file));
    if (!invitation) return;
    this.panel.dispose();
    this.invitation = invitation;
    this.panel.show();
  }

  show(): void {
    if (this.pageModel()) this.panel.show();
    else void vscode.window.showInformationMessage('You are in no study. Run Lull: Join Study.');
  }

  async showRecorded(): Promise<void> {
    if (!this.current) return;
    await this.link.flush();
    await this.parts.previews.showText(RECORDED_TITLE, await describeRecorded(this.current));
  }

  /** For a command that would change the condition or give it away. */
  async refuse(command: string): Promise<void> {
    await this.act((run) => run.override(command));
    const message = 'This is not available while you are in a study.';
    this.attempt(() => this.invite(message));
  }

  dispose(): void {
    const { listeners, follower, panel, moments, status } = this;
    vscode.Disposable.from(listeners, follower, panel, moments, status).dispose();
  }

  /** After the engine has stopped. */
  async erasePreview(): Promise<void> {
    const preview = this.follower.preview ?? this.invitation?.participation;
    if (preview?.isPreview) await eraseStudy(preview.folder);
  }

  private async handle(message: StudyMessage): Promise<unknown> {
    const { tasks, current } = this;
    switch (message.type) {
      case 'consent':
        return this.consent(message);
      case 'decline':
        this.panel.dispose();
        return this.dropUnjoined();
      case 'answer':
        return keepAnswer(this, message);
      case 'continue':
        return goOn(this, message);
      case 'start-task':
        return tasks.start(message.step);
      case 'run-check':
        return tasks.runCheck(message.step);
      case 'finish-task':
        return tasks.finish(message.step);
      case 'open-file':
        return tasks.openFile(message.index);
      case 'open-terminal':
        tasks.openTerminal();
        return undefined;
      case 'open-folder':
        return tasks.openFolder();
      case 'moment':
        return this.moments.answer(message.intervention, message.answers);
      case 'pause':
        return this.act((run) => run.pause());
      case 'resume':
        return this.act((run) => run.resume());
      case 'skip-step':
        return current?.isPreview && this.act(skippedStep);
      case 'show-recorded':
        return this.showRecorded();
      case 'save-bundle':
        return saveBundle(this).then(() => this.redraw());
      case 'withdraw':
        return (
          current &&
          (current.isPreview || (await confirmWithdrawal(current))) &&
          this.erase(current)
        );
      case 'ready':
        return undefined;
    }
  }

  private async showFinished(folder: string): Promise<void> {
    this.finder.preferred = folder;
    await this.follower.follow();
    this.show();
  }

  private async consent({ tiers, key }: Extract<StudyMessage, { type: 'consent' }>): Promise<void> {
    const { invitation } = this;
    if (!invitation || !tiers.includes('metadata')) return;
    const { participation, source } = invitation;
    const { folder, enrolled, isPreview } = participation;
    const isInAnother = this.current?.isOver === false && this.current !== participation;
    if (isJoined(folder) || isInAnother) {
      this.invitation = null;
      this.redraw();
      throw new BadInput('You have joined a study in another window.');
    }
    await keepKey(this.parts.extension.secrets, enrolled.study, key);
    if (isPreview) this.follower.preview = participation;
    else await freezeStudy(folder, enrolled.study);
    participation.notes.set(SOURCE_NOTE, source);
    await participation.join(tiers);
    this.invitation = null;
    await this.follower.follow();
  }

  /** Closing the page declines an invitation, and ends a preview. */
  private async dropUnjoined(): Promise<void> {
    const invited = this.invitation?.participation;
    this.invitation = null;
    if (invited?.isPreview) await eraseStudy(invited.folder);
    if (this.follower.preview) await this.erase(this.follower.preview);
  }

  private async erase(participation: Participation): Promise<void> {
    await this.follower.leave(participation, () => eraseStudy(participation.folder));
    await this.parts.extension.secrets.delete(studyKeyName(participation.enrolled.study.id));
    if (participation.isPreview) return;
    void vscode.window.showInformationMessage("The study's data is erased.");
  }

  /** Puts a new step before the participant. In the field, it waits to be opened. */
  private async meetStep(isOpening: boolean): Promise<void> {
    this.moments.dispose();
    const { current, panel } = this;
    if (!current) return;
    const { step } = current.progress;
    if (step?.kind !== 'task' || !isOpening) await this.closeEndedTasks(current);
    const isInField = current.enrolled.study.design.by === 'day';
    const needsThem = step ? step.kind !== 'work' : !isOpening;
    if (needsThem && !panel.isVisible) {
      const viewColumn = step?.kind === 'task' ? vscode.ViewColumn.Two : undefined;
      if (isInField)
        this.attempt(() => this.invite('The study has a step for you, when you have a moment.'));
      else panel.show({ viewColumn, preserveFocus: true });
    }
    const hash = step && (await presentHash(current));
    if (hash) await this.act((run) => run.sawHash(hash));
  }

  private async closeEndedTasks(current: Participation): Promise<void> {
    const ended = current.enrolled.plan.steps.slice(0, current.progress.stepsDone);
    for (const step of ended.filter(({ kind }) => kind === 'task')) {
      await closeFilesIn(current.taskFolder(step));
    }
  }

  private async invite(message: string): Promise<void> {
    if (await vscode.window.showInformationMessage(message, 'Show Study')) this.show();
  }

  private redraw(): void {
    // Another window may have joined, with another code, while this one showed the consent page.
    if (this.current?.isOver === false && !this.invitation?.participation.isPreview) {
      this.invitation = null;
    }
    this.status.update(this.current);
    this.panel.update();
  }

  private pageModel(): StudyPageModel | null {
    const participation = this.invitation?.participation ?? this.current;
    const { isTrusted } = vscode.workspace;
    const state = { ...this.tasks.state, isTrusted, moment: this.moments.question };
    return participation && pageModelOf(participation, state);
  }

  private complain(error: unknown): void {
    const lead = error instanceof BadInput ? '' : 'The study met a problem: ';
    void vscode.window.showErrorMessage(forNotification(`${lead}${messageOf(error)}`));
  }
}
