import type { ReactiveController } from "lit";

import type { Page } from "./pages/page";

interface Options<T> {
  /** After how many seconds to load data again that changes without notice. */
  again?: (value: T) => number | undefined;
  /** Load it only when the page opens, and for another language. */
  costly?: boolean;
}

/**
 * Keeps a page's data loaded: again when its address or Run Once's status changes.
 * One request is under way at a time, and the last answer stays until the next has come.
 */
export class Query<T> implements ReactiveController {
  value?: T;
  error?: string;
  private loadedFor?: object;
  private loading?: Promise<void>;
  private stale = false;
  private timer?: number;

  constructor(
    private readonly page: Page,
    private readonly load: () => Promise<T>,
    private readonly options: Options<T> = {},
  ) {
    page.addController(this);
  }

  hostUpdate(): void {
    const { app } = this.page;
    const cause = this.options.costly ? app.locale : app;
    if (this.loadedFor === cause) return;
    this.loadedFor = cause;
    void this.refresh();
  }

  hostDisconnected(): void {
    clearTimeout(this.timer);
  }

  /** Resolves when the data is newer than this call. */
  refresh(): Promise<void> {
    this.stale = true;
    if (this.page.isConnected) this.loading ??= this.loadUntilFresh();
    return this.loading ?? Promise.resolve();
  }

  private async loadUntilFresh(): Promise<void> {
    clearTimeout(this.timer);
    while (this.takeStale()) await this.loadOnce();
    this.loading = undefined;
    const seconds = this.value && this.options.again?.(this.value);
    if (seconds && this.page.isConnected) {
      this.timer = setTimeout(() => void this.refresh(), seconds * 1000);
    }
  }

  private takeStale(): boolean {
    const stale = this.stale && this.page.isConnected;
    this.stale = false;
    return stale;
  }

  private async loadOnce(): Promise<void> {
    const { route, api } = this.page.app;
    try {
      const value = await this.load();
      // The rows of an earlier filter must not pass for those of the present one.
      if (route !== this.page.app.route && !this.options.costly) return;
      this.value = value;
      this.error = undefined;
    } catch (error) {
      this.error = await api.explain(error);
    }
    this.page.requestUpdate();
    await this.page.updateComplete;
    // Costly data only adds details. It may come before the rows that the panel scrolls to.
    if (!this.options.costly) this.page.dispatchEvent(new Event("page-loaded", { bubbles: true }));
  }
}
