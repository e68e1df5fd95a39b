/** The sidebar panel: its toolbar and tabs, and the page that the address names. */

import { html, LitElement, nothing, type PropertyValues } from "lit";
import { property, query, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";

import { Api } from "./api";
import { define, type HomeAssistant, userChanged } from "./home-assistant";
import { localeOf } from "./locale";
import "./pages/automation";
import "./pages/automations";
import "./pages/breakers";
import "./pages/history";
import "./pages/house";
import "./pages/letters";
import "./pages/operation";
import type { App } from "./pages/page";
import "./pages/waiting";
import "./pages/webhooks";
import { icon, iconButton, problemAlert } from "./parts/basics";
import { currentRoute, isInPanel, listUrl, type Tab, TABS } from "./route";
import { StatusController } from "./status";
import { baseStyles } from "./styles/base";
import { panelStyles } from "./styles/panel";

const ICONS: Record<Tab, string> = {
  house: "home-outline",
  automations: "shield-check-outline",
  history: "history",
  waiting: "timer-sand",
  letters: "email-alert-outline",
  breakers: "electric-switch",
  webhooks: "webhook",
};

/** What we add to an entry of the browser's history. */
interface Place {
  runOnceScroll?: number;
}

function pageFor(app: App) {
  const { tab, id } = app.route;
  switch (tab) {
    case "house":
      return html`<run-once-house .app=${app}></run-once-house>`;
    case "automations":
      return id
        ? html`<run-once-automation .app=${app}></run-once-automation>`
        : html`<run-once-automations .app=${app}></run-once-automations>`;
    case "history":
    case "letters":
      if (id) return html`<run-once-operation .app=${app}></run-once-operation>`;
      return tab === "history"
        ? html`<run-once-history .app=${app}></run-once-history>`
        : html`<run-once-letters .app=${app}></run-once-letters>`;
    case "waiting":
      return html`<run-once-waiting .app=${app}></run-once-waiting>`;
    case "breakers":
      return html`<run-once-breakers .app=${app}></run-once-breakers>`;
    case "webhooks":
      return html`<run-once-webhooks .app=${app}></run-once-webhooks>`;
  }
}

class RunOncePanel extends LitElement {
  static override styles = [baseStyles, panelStyles];

  @property({
    attribute: false,
    hasChanged: (now: HomeAssistant, before?: HomeAssistant) => userChanged(before, now),
  })
  hass?: HomeAssistant;
  @property({ type: Boolean, reflect: true }) narrow = false;
  // Home Assistant sets `route` too, but leaves the query out of it.
  @state() private place = currentRoute();
  @state() private hasWebhooks = false;
  @query("main") private main?: HTMLElement;
  private readonly status = new StatusController(this);
  private user?: Pick<App, "api" | "locale">;
  private address = location.href;
  private scrollRestored = false;

  override connectedCallback(): void {
    super.connectedCallback();
    this.followAddress();
    window.addEventListener("location-changed", this.followAddress);
    window.addEventListener("popstate", this.followAddress);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    window.removeEventListener("location-changed", this.followAddress);
    window.removeEventListener("popstate", this.followAddress);
  }

  private readonly followAddress = (): void => {
    if (!isInPanel() || this.address === location.href) return;
    this.address = location.href;
    this.place = currentRoute();
    this.scrollRestored = false;
  };

  /** A list comes after the browser has given up on scrolling to where it was. */
  private restoreScroll(): void {
    if (this.scrollRestored) return;
    this.scrollRestored = true;
    this.main?.scrollTo(0, (history.state as Place | null)?.runOnceScroll ?? 0);
  }

  private saveScroll(): void {
    const place: Place = { ...(history.state as object), runOnceScroll: this.main?.scrollTop };
    history.replaceState(place, "");
  }

  override willUpdate(changed: PropertyValues): void {
    if (changed.has("hass") && this.hass) {
      const locale = localeOf(this.hass);
      this.user = { locale, api: new Api(this.hass, locale) };
    }
    // Nothing announces a new webhook, so each turn of a page looks for one.
    if (changed.has("hass") || changed.has("place")) void this.lookForWebhooks();
  }

  private async lookForWebhooks(): Promise<void> {
    const webhooks = await this.user?.api.ask("webhooks", {}).catch(() => undefined);
    if (webhooks) this.hasWebhooks = webhooks.items.length > 0;
  }

  /** A tab with nothing to show stays out of the way, unless its address is open. */
  private isShown(tab: Tab): boolean {
    const status = this.status.value;
    if (tab === this.place.tab) return true;
    if (tab === "breakers") return status?.problem === null && status.breakers.length > 0;
    return tab !== "webhooks" || this.hasWebhooks;
  }

  override updated(changed: PropertyValues): void {
    // The link that was followed has gone with its page, and the focus with it.
    if (changed.get("place") && document.activeElement === document.body) this.main?.focus();
  }

  override render() {
    if (!this.user) return nothing;
    const { t } = this.user.locale;
    return html`
      <header>
        <div class="title">
          ${this.place.id ? this.backButton(t("back")) : this.menuButton()}
          <h1>${this.narrow ? t(this.place.tab) : "Run Once"}</h1>
        </div>
        <nav>
          ${TABS.filter((tab) => this.isShown(tab)).map((tab) => this.tabLink(tab, t(tab)))}
        </nav>
      </header>
      <main tabindex="-1" @click=${this.saveScroll} @page-loaded=${this.restoreScroll}>
        <div class="page">${this.page(this.user)}</div>
      </main>
    `;
  }

  private page(user: Pick<App, "api" | "locale">) {
    const status = this.status.value;
    if (!status) return nothing;
    if (status.problem !== null) return problemAlert(user.locale, status.problem, true);
    const route = this.place;
    // A page starts afresh for another letter, so that no offer outlives the one it was for.
    return keyed(`${route.tab}/${route.id ?? ""}`, pageFor({ ...user, status, route }));
  }

  private menuButton() {
    return html`<ha-menu-button .hass=${this.hass} .narrow=${this.narrow}></ha-menu-button>`;
  }

  private backButton(name: string) {
    const { from } = (history.state ?? {}) as { from?: string };
    if (from) return iconButton("arrow-left", name, () => history.back());
    return html`<a class="round" href=${listUrl(this.place.tab)} aria-label=${name}>
      ${icon("arrow-left")}
    </a>`;
  }

  private tabLink(tab: Tab, name: string) {
    const status = this.status.value;
    const isCounted = tab === "letters" || tab === "waiting";
    const count = isCounted && status?.problem === null ? status[tab] : 0;
    return html`<a
      href=${listUrl(tab)}
      title=${name}
      aria-current=${tab === this.place.tab ? "page" : "false"}
    >
      ${icon(ICONS[tab])} <span class="name">${name}</span>
      ${count ? html`<span class="tally ${tab}">${count > 99 ? "99+" : count}</span>` : nothing}
    </a>`;
  }
}

define("run-once-panel", RunOncePanel);
