import * as vscode from 'vscode';
import { Answers } from './answer/answers';
import { AppliedEdits } from './answer/applied';
import { executeDelegated } from './answer/delegated';
import { Board } from './board';
import { showDashboard } from './dashboard';
import { promptForRule } from './depth-prompt';
import { diagnose } from './doctor';
import { EngineLink } from './client/link';
import { labelTrace } from './labelling';
import { confirmErasing, eraseLogs, exportLog, giveNotice, openLog } from './log-commands';
import { chooseModel } from './model/choose';
import { EditorModels } from './model/editor-models';
import { describeRequest } from './model/last-request';
import { ModelSetting } from './model/setting';
import { newStudy } from './new-study';
import { Requests } from './requests';
import { Senses } from './senses';
import { Settings } from './settings';
import { BeliefsPanel } from './show/beliefs-panel';
import { Hints } from './show/hints';
import { INBOX_VIEW, showInbox } from './show/inbox-view';
import { Previews } from './show/previews';
import { showStatus } from './show/status';
import { showToasts } from './show/toasts';
import { showWalkthrough } from './show/walkthrough';
import { approveTestCommand, workNow } from './sleep-commands';
import { Studies } from './study';
import { mayExecute, REFUSED_IN_STUDY } from './study/locks';

/** All of Lull in one editor window, wired by hand. */
export class LullWindow {
  private readonly link: EngineLink;
  private readonly board: Board;
  private readonly studies: Studies;
  private readonly started: Promise<vscode.Disposable>;
  private readonly commands: Record<string, (argument: unknown) => unknown>;
  private readonly parts: vscode.Disposable;

  constructor(context: vscode.ExtensionContext) {
    const { extensionUri } = context;
    const settings = new Settings();
    const editorModels = new EditorModels(context.languageModelAccessInformation);
    const link = new EngineLink(context, settings, editorModels, {
      present(presentation) {
        board.present(presentation);
        if (!presentation) applied.stopSampling();
        else if (settings.logging && !presentation.isBlind)
          void giveNotice(context, presentation.dataFolder);
      },
      trouble: (trouble) => board.setTrouble(trouble),
      engineStarted() {
        senses.brief();
        void model.tell();
        studies.engineStarted();
      },
    });
    const model: ModelSetting = new ModelSetting(context.secrets, settings, link);
    const senses: Senses = new Senses(link);
    const board: Board = new Board(link, () => senses.edits.typingForMs);
    const applied: AppliedEdits = new AppliedEdits(link, senses);
    const previews = new Previews(board);
    const answering = { reporter: link, board, edits: senses.edits, applied, previews };
    const answers = new Answers(answering);
    const requests = new Requests(board, answers, link, settings);
    const beliefs = new BeliefsPanel(extensionUri, board, (it) => void requests.handle(it));
    const ask = (): void => link.report({ type: 'asked' });

    const studies: Studies = new Studies({ ...answering, extension: context, link, settings });
    const fileIn = (it: unknown): vscode.Uri | undefined =>
      it instanceof vscode.Uri ? it : undefined;

    this.link = link;
    this.studies = studies;
    this.started = studies.restore().then(() => link.start());
    this.board = board;
    this.parts = vscode.Disposable.from(
      model,
      senses,
      board,
      applied,
      previews,
      beliefs,
      new Hints(board, () => settings.agent.hints),
      showStatus(board),
      showToasts(board, answers),
      showInbox({
        extensionUri,
        board,
        applied,
        onMessage: (it) => void requests.handle(it),
        onOpened: ask,
      }),
      executeDelegated(answering, (card) => mayExecute(card, link.regime)),
      studies,
    );
    this.commands = {
      'lull.showInbox': () => {
        ask();
        return vscode.commands.executeCommand(`${INBOX_VIEW}.focus`);
      },
      'lull.accept': (target) => requests.fromCommand('accept', target),
      'lull.dismiss': (target) => requests.fromCommand('dismiss', target),
      'lull.later': (target) => requests.fromCommand('later', target),
      'lull.preview': (target) => requests.fromCommand('preview', target),
      'lull.pause': () => requests.handle({ type: 'pause' }),
      'lull.resume': () => requests.handle({ type: 'resume' }),
      'lull.workNow': () => (link.regime ? ask() : workNow(link)),
      'lull.approveTestCommand': () => approveTestCommand(link),
      'lull.chooseModel': () => chooseModel({ link, setting: model, editorModels }),
      'lull.ask': () => requests.askForHelp(),
      'lull.showLastRequest': async () =>
        previews.showText(
          'Last request',
          describeRequest(await link.ask('lull/lastRequest', null)),
        ),
      'lull.showBeliefs': () => beliefs.show(),
      'lull.setDepth': () => this.withEngine(() => promptForRule(board, link)),
      'lull.showWalkthrough': () => showWalkthrough(context.extension.id),
      'lull.openLog': () =>
        link.regime ? studies.showRecorded() : this.withEngine((it) => openLog(it, link.sessionId)),
      'lull.exportLog': (to) => this.withEngine((folder) => exportLog(context, folder, fileIn(to))),
      'lull.showDashboard': () => this.withEngine((folder) => showDashboard(context, folder)),
      'lull.labelTrace': (file) => labelTrace(context, fileIn(file)),
      'lull.joinStudy': (file) => studies.attempt(() => studies.open('join', fileIn(file))),
      'lull.previewStudy': (file) => studies.attempt(() => studies.open('preview', fileIn(file))),
      'lull.newStudy': (to) => newStudy(context, fileIn(to)),
      'lull.doctor': async () =>
        previews.showText(
          'Lull Doctor',
          await diagnose({ context, link, board, settings, model, editorModels }),
        ),
      'lull.showStudy': () => studies.show(),
      'lull.eraseLogs': () => this.withEngine((folder) => this.erase(folder)),
    };
  }

  async run(command: string, argument: unknown): Promise<void> {
    await this.started;
    if (this.link.regime && REFUSED_IN_STUDY.has(command)) await this.studies.refuse(command);
    else await this.commands[command]?.(argument);
  }

  async close(): Promise<void> {
    this.parts.dispose();
    (await this.started).dispose();
    await this.link.close();
    await this.studies.erasePreview();
  }

  /** For work that needs the log up to date, and the engine's word on where it is. */
  private async withEngine(work: (dataFolder: string) => Promise<void>): Promise<void> {
    await this.link.flush();
    const { presentation, trouble } = this.board;
    if (presentation) await work(presentation.dataFolder);
    else
      void vscode.window.showWarningMessage(
        trouble ?? 'Lull is still starting. Try again in a moment.',
      );
  }

  private async erase(dataFolder: string): Promise<void> {
    const extent = await confirmErasing(dataFolder);
    if (!extent) return;
    if (extent === 'all') this.link.report({ type: 'reset', kind: null });
    await this.link.renew(() => eraseLogs(dataFolder));
    void vscode.window.showInformationMessage("Lull's logs are erased.");
  }
}
