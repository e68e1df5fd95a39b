import { html, nothing } from "lit";
import { property, state } from "lit/decorators.js";

import { define, type Localize } from "../home-assistant";
import { button, keyText, lines, shorten } from "../parts/basics";
import {
  ADVANCED_FIELDS,
  asTyped,
  asWritten,
  control,
  type Fields,
  FIRST_FIELDS,
  type Kind,
  type Typed,
} from "../parts/settings";
import { Query } from "../query";
import type { Automation, CommandError, SettingsCheck } from "../types";
import { Page } from "./page";

const TYPING_PAUSE_MS = 600;
const ADVANCED = Object.values(ADVANCED_FIELDS).flatMap((fields) => Object.entries(fields));
const KINDS: Fields = { ...FIRST_FIELDS, ...Object.fromEntries(ADVANCED) };

interface Form extends SettingsCheck {
  /** The texts of the action `protect`, and those of the errors. */
  labels: Localize;
  exceptions: Localize;
}

/** The settings of one automation or script. The server checks them as they are typed. */
class SettingsPage extends Page {
  @property({ attribute: false }) automation!: Automation;
  /** Loads the automation again. */
  @property({ attribute: false }) reload!: () => Promise<void>;
  /** What has been typed and not saved. The browser's tab keeps it, wherever the user goes. */
  @state() private draft: Record<string, Typed> = {};
  @state() private result?: "saved" | "refused";
  @state() private advanced = false;
  private typing?: number;
  private readonly form: Query<Form> = new Query(this, async () => {
    const { api } = this.app;
    const [check, labels, exceptions] = await Promise.all([
      api.ask("settings", { entity_id: this.automation.entity_id, changes: this.changes() }),
      api.texts("services"),
      api.texts("exceptions"),
    ]);
    return { ...check, labels, exceptions };
  });

  private get draftName(): string {
    return `run-once-draft:${this.automation.entity_id}`;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.draft = JSON.parse(sessionStorage.getItem(this.draftName) ?? "{}") as typeof this.draft;
    this.advanced = ADVANCED.some(([name]) => this.isFilled(name));
  }

  private stored(name: string): Typed {
    return asTyped(KINDS[name] ?? "name", this.automation.settings[name]);
  }

  private isFilled(name: string): boolean {
    return name in this.draft || name in this.automation.settings;
  }

  /** Only what differs is sent, so a key of several parts stays one, and so do changes from elsewhere. */
  private changes(): Record<string, string> {
    const changed = Object.entries(this.draft)
      .map(([name, typed]) => [name, asWritten(typed)] as const)
      .filter(([name, written]) => written !== asWritten(this.stored(name)));
    return Object.fromEntries(changed);
  }

  private setDraft(draft: Record<string, Typed>): void {
    this.draft = draft;
    this.result = undefined;
    sessionStorage.setItem(this.draftName, JSON.stringify(draft));
    clearTimeout(this.typing);
    this.typing = setTimeout(() => void this.form.refresh(), TYPING_PAUSE_MS);
  }

  private async save(): Promise<void> {
    const { draft, automation } = this;
    const data = { entity_id: automation.entity_id, changes: this.changes(), save: true };
    const wrong = Object.keys((await this.app.api.ask("settings", data)).errors);
    if (!wrong.length) {
      await this.reload();
      const typedSince = Object.entries(this.draft).filter(([name, it]) => it !== draft[name]);
      this.setDraft(Object.fromEntries(typedSince));
    }
    await this.form.refresh();
    this.result = wrong.length ? "refused" : "saved";
    this.advanced ||= ADVANCED.some(([name]) => wrong.includes(name));
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }

  protected content() {
    return this.loaded(this.form, (form) => this.formView(form));
  }

  private formView(form: Form) {
    const { t } = this.app.locale;
    const submit = (event: SubmitEvent) => {
      event.preventDefault();
      void this.perform(() => this.save());
    };
    const onToggle = ({ target }: { target: HTMLDetailsElement }) => (this.advanced = target.open);
    const changed = Object.keys(this.changes()).length > 0;
    const status = this.result ?? (changed ? "unsaved" : undefined);
    const sections = Object.entries(ADVANCED_FIELDS).map(
      ([section, fields]) =>
        html`<fieldset>
          <legend>${form.labels(`protect.sections.${section}.name`)}</legend>
          ${this.fields(form, fields)}
        </fieldset>`,
    );
    return html`<form class="box padded" aria-labelledby="settings" @submit=${submit}>
      <h2 id="settings">${lines(t("settings"), t("settings.hint"))}</h2>
      <fieldset>${this.fields(form, FIRST_FIELDS)}</fieldset>
      <details class="advanced" .open=${this.advanced} @toggle=${onToggle}>
        <summary>${t("settings.advanced")}</summary>
        ${sections}
      </details>
      <div class="buttons">
        <button class="loud" aria-disabled=${this.busy}>
          ${t(this.automation.labelled ? "save" : "save_and_protect")}
        </button>
        ${button(t("settings.undo"), () => this.setDraft({}), { off: !changed })}
        <span role="status">${status && t(`settings.${status}`)}</span>
      </div>
    </form>`;
  }

  /** A setting that would do nothing here shows only if it has a value, to be emptied. */
  private fields(form: Form, fields: Fields) {
    return Object.entries(fields).map(([name, kind]) =>
      form.unused.includes(name) && !this.isFilled(name) ? nothing : this.field(form, name, kind),
    );
  }

  private field(form: Form, name: string, kind: Kind) {
    const error = form.errors[name];
    const input = control(this.app.locale, {
      name,
      kind,
      typed: this.draft[name] ?? this.stored(name),
      invalid: !!error,
      scripts: form.scripts,
      change: (typed) => this.setDraft({ ...this.draft, [name]: typed }),
    });
    const hint = html`<small>${form.labels(`protect.fields.${name}.description`)}</small>`;
    return html`<div class="field ${kind === "flag" ? kind : ""}">
      <label for=${name}>${form.labels(`protect.fields.${name}.name`)}</label>
      ${input}
      <div id="${name}-notes" class="notes" aria-live="polite">
        ${error && html`<p class="error">${explain(form, error)}</p>`}
        ${kind === "key" ? this.keyNotes(form) : hint}
      </div>
    </div>`;
  }

  private keyNotes(form: Form) {
    const { t } = this.app.locale;
    const example = form.key_example && t("key.example", { example: form.key_example });
    const typed = asWritten(this.draft.key ?? this.stored("key"));
    return html`${typed && !form.errors.key ? this.keyResult(form) : nothing}
      <small>${t("key.hint")}</small> ${example && html`<small>${example}</small>`}`;
  }

  private keyResult(form: Form) {
    const { t, time } = this.app.locale;
    const trial = form.key_trial;
    if (form.key_is_fixed) return html`<p class="warning">${t("key.fixed")}</p>`;
    if (!trial) return html`<p class="neutral">${t("key.untried")}</p>`;
    const at = time(trial.at);
    const value = shorten(keyText(trial.value) ?? "", 200);
    return trial.error
      ? html`<p class="warning">${t("key.failed", { at })} ${explain(form, trial.error)}</p>`
      : html`<p class="success">${t("key.result", { at, value })}</p>`;
  }
}

/** An error in the user's language, which calls each field by its label. */
function explain({ labels, exceptions }: Form, error: CommandError): string {
  const values = { ...error.translation_placeholders };
  for (const part of ["field", "other"]) {
    const name = values[part];
    if (name) values[part] = `“${labels(`protect.fields.${name}.name`) || name}”`;
  }
  return exceptions(`${error.translation_key ?? ""}.message`, values) || (error.message ?? "");
}

define("run-once-settings", SettingsPage);
