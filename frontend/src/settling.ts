import type { Page } from "./pages/page";
import type { ReplayProgress, Settled } from "./types";

const POLL_MS = 700;
const SLOW_POLL_MS = 3000;
// Letters replay in the order of their age, so only the oldest are asked about.
const POLL_SIZE = 200;

/** Letters, and what a person calls them. Every question and result carries the name. */
export interface Target {
  name: string;
  ids: string[];
}

export type Action = "replay" | "resolve" | "discard";

/** What came of one press of a button. */
export interface Report extends Settled {
  name: string;
  action: Action;
  /** The letters were marked done, and the steps after their failed steps left out. */
  isCut?: boolean;
  /** Set if it started work. */
  progress?: ReplayProgress;
}

type Answer = Omit<Report, "name" | "action">;

/** Replays and closes letters, and follows a replay to its end. */
export class Settling {
  reports: Report[] = [];

  constructor(private readonly page: Page) {}

  /** Whether a replay has yet to show a result. */
  get awaited(): boolean {
    return this.reports.some((report) => isRunning(report) && !report.progress?.setback);
  }

  async replay(target: Target): Promise<void> {
    this.start(target, "replay", await this.sendReplay(target.ids, false), true);
  }

  /** Replay a letter in doubt. Any other reason to hold back is still put to the person. */
  async replayDespiteDoubt(target: Target): Promise<void> {
    let answer = await this.sendReplay(target.ids, false);
    if (answer.skipped.in_doubt) answer = await this.sendReplay(answer.skipped.in_doubt, true);
    this.start(target, "replay", answer, true);
  }

  async force(target: Target): Promise<void> {
    const answer = await this.sendReplay(target.ids, true);
    // Other offers of the same report may still wait for an answer.
    this.withdraw(target.ids);
    this.add(target, "replay", answer, true);
  }

  async resolve(target: Target, resume = false, isCut = false): Promise<void> {
    const answer = await this.page.app.api.ask("letters/resolve", { ids: target.ids, resume });
    this.start(target, "resolve", { ...answer, isCut }, resume);
  }

  async discard(target: Target): Promise<void> {
    const answer = await this.page.app.api.ask("letters/discard", { ids: target.ids });
    this.start(target, "discard", answer, false);
  }

  dismiss(report: Report): void {
    this.reports = this.reports.filter((it) => it !== report);
    this.page.requestUpdate();
  }

  private sendReplay(ids: string[], force: boolean): Promise<Settled> {
    return this.page.app.api.ask("letters/replay", { ids, force });
  }

  /** Take back what the reports say of letters that have been answered since. */
  private withdraw(ids: string[]): void {
    const answered = new Set(ids);
    const others = (some: string[]) => some.filter((id) => !answered.has(id));
    for (const report of this.reports) {
      const skipped = Object.entries(report.skipped).map(([why, of]) => [why, others(of)] as const);
      report.skipped = Object.fromEntries(skipped.filter(([, of]) => of.length));
      if (report.progress) withoutFailures(report.progress, answered);
    }
    this.reports = this.reports.filter(saysAnything);
  }

  private start(target: Target, action: Action, answer: Answer, runs: boolean): void {
    this.reports = this.reports.filter(isRunning);
    this.add(target, action, answer, runs);
  }

  private add({ name }: Target, action: Action, answer: Answer, runs: boolean): void {
    const report: Report = { name, action, ...answer };
    this.reports = [report, ...this.reports];
    if (runs && answer.done.length) {
      report.progress = { pending: answer.done, setback: null, closed: {}, failed: [] };
      void this.follow(report, report.progress);
    }
    this.page.requestUpdate();
  }

  private async follow(report: Report, progress: ReplayProgress): Promise<void> {
    while (this.page.isConnected && this.reports.includes(report)) {
      // A letter that has failed may still close, as when its device comes back.
      const isOver = !progress.pending.length;
      const open = isOver ? progress.failed.flatMap((it) => it.ids) : progress.pending;
      const ids = open.slice(0, POLL_SIZE);
      if (!ids.length) return;
      // The panel shows an outage, and takes this page away for it.
      const news = await this.page.app.api
        .ask("letters/progress", { ids, since: report.at })
        .catch(() => undefined);
      if (news && this.reports.includes(report)) {
        withoutFailures(progress, new Set(ids));
        merge(progress, news);
        // Those that take long go to the back, so that they hide no others.
        progress.pending = [...progress.pending.slice(ids.length), ...news.pending];
        this.page.requestUpdate();
      }
      const pause = isOver ? SLOW_POLL_MS : POLL_MS;
      if (isOver || news?.pending.length !== 0) await new Promise((on) => setTimeout(on, pause));
    }
  }
}

export function isRunning(report: Report): boolean {
  return Boolean(report.progress?.pending.length);
}

function withoutFailures(progress: ReplayProgress, ids: Set<string>): void {
  progress.failed = progress.failed
    .map((failure) => ({ ...failure, ids: failure.ids.filter((id) => !ids.has(id)) }))
    .filter((failure) => failure.ids.length);
}

function saysAnything({ done, skipped, progress }: Report): boolean {
  const parts = progress ? [progress.pending, progress.failed, progress.closed] : [done];
  return [skipped, ...parts].some((part) => Object.keys(part).length > 0);
}

function merge(progress: ReplayProgress, news: ReplayProgress): void {
  progress.setback = news.setback ?? progress.setback;
  for (const [how, count] of Object.entries(news.closed)) {
    progress.closed[how] = (progress.closed[how] ?? 0) + count;
  }
  for (const failure of news.failed) {
    const alike = progress.failed.find(
      (it) => it.reason === failure.reason && it.obstacle === failure.obstacle,
    );
    if (alike) alike.ids = [...alike.ids, ...failure.ids];
    else progress.failed.push(failure);
  }
}
