// The card element: holds the state, talks to Home Assistant, and renders the views.

import { h, render } from "./dom.js";
import { Duplicates, Letters, Waiting } from "./lists.js";
import { localeOf } from "./locale.js";
import { styles } from "./styles.js";
import { followStatus } from "./subscription.js";
import { cardView } from "./views/card.js";
import { questionView } from "./views/messages.js";

const SUCCESS_SHOWN_MS = 6000;

export class RunOnceCard extends HTMLElement {
  config = {};
  /** The latest message of the subscription. */
  status;
  tab = "letters";
  lists = {
    letters: new Letters(this),
    waiting: new Waiting(this),
    duplicates: new Duplicates(this),
  };
  breakerOffset = 0;
  diagnosis = {};
  notice;
  /** A change is under way, so the buttons that make one do nothing. */
  busy = false;
  #hass;
  #stop;
  #question;
  #noticeTimer;

  constructor() {
    super();
    this.attachShadow({ mode: "open" });
  }

  static getStubConfig() {
    return {};
  }

  static getConfigForm() {
    return { schema: [{ name: "title", selector: { text: {} } }] };
  }

  setConfig(config) {
    this.config = config;
    this.update();
  }

  getCardSize() {
    return 10;
  }

  getGridOptions() {
    return { columns: 12, min_columns: 9 };
  }

  get hass() {
    return this.#hass;
  }

  // Set at every change of any state, and nearly none of those concerns the card.
  set hass(hass) {
    const before = this.#hass;
    this.#hass = hass;
    if (["locale", "config", "user"].some((part) => hass[part] !== before?.[part])) {
      this.locale = localeOf(hass);
      this.showTab(this.tab);
    }
    this.#follow();
  }

  get admin() {
    return Boolean(this.#hass.user?.is_admin);
  }

  connectedCallback() {
    this.#follow();
  }

  disconnectedCallback() {
    this.#stop?.();
    this.#stop = undefined;
    this.#question?.answer(false);
  }

  #follow() {
    if (this.#stop || !this.#hass || !this.isConnected) return;
    this.#stop = followStatus(this.#hass.connection, (status) => {
      this.status = status;
      this.showTab(this.tab);
    });
  }

  showTab(tab) {
    this.tab = tab;
    this.update();
    if (this.admin && this.status?.problem === null) this.lists[tab].refresh();
  }

  ask(command, data) {
    return this.#hass.callWS({ type: `run_once/${command}`, ...data });
  }

  callAction(service, data, options) {
    const call = { type: "call_service", domain: "run_once", service, service_data: data };
    return this.#hass.callWS({ ...call, ...options });
  }

  /** Make one change at a time, and show its error. */
  async perform(change) {
    if (this.busy) return;
    this.busy = true;
    this.update();
    try {
      await change();
    } catch (error) {
      await this.fail(error);
    } finally {
      this.busy = false;
      this.update();
    }
  }

  async fail(error) {
    const { translation_domain: domain, translation_key: key } = error;
    // An error without a message is the connection's own.
    let text = error.message ?? this.locale.t("lost");
    if (key) {
      const localize = await this.#hass.loadBackendTranslation("exceptions", domain);
      const path = `component.${domain}.exceptions.${key}.message`;
      text = localize(path, error.translation_placeholders) || text;
    }
    this.tell({ tone: "error", lines: [{ text }] });
  }

  /** Show a notice, or none. Only good news goes away by itself. */
  tell(notice) {
    clearTimeout(this.#noticeTimer);
    this.notice = notice;
    this.update();
    if (notice?.tone === "success") {
      this.#noticeTimer = setTimeout(() => this.tell(), SUCCESS_SHOWN_MS);
    } else if (notice?.tone === "warning") {
      this.shadowRoot.querySelector(".notice").focus();
    }
  }

  /** Ask a question, and resolve to whether the answer was yes. */
  confirm(question) {
    return new Promise((resolve) => {
      const answer = (yes) => {
        if (this.#question?.answer !== answer) return;
        this.#question = undefined;
        // Closing, unlike removing, gives the focus back.
        this.shadowRoot.querySelector("dialog").close();
        this.update();
        resolve(yes);
      };
      this.#question = { ...question, answer };
      this.update();
      this.shadowRoot.querySelector("dialog").showModal();
    });
  }

  update() {
    if (!this.#hass) return;
    const root = this.shadowRoot;
    const focused = root.activeElement;
    const area = focused?.closest("section");
    render(root, h("style", {}, styles), cardView(this), questionView(this, this.#question));
    if (focused && !root.activeElement) {
      // Not the next row's button: a second Enter would act on a letter unseen.
      const heirs = [focused, area, root.querySelector("ha-card")];
      heirs.find((element) => element?.isConnected).focus({ preventScroll: true });
    }
  }
}
