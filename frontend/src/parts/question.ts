import { html, render } from "lit";

import type { Locale } from "../locale";
import { alert, button } from "./basics";

export interface Question {
  title: string;
  /** The letters that it is about, so that no answer is taken for others. */
  about: string;
  text?: string;
  warning?: string;
  yes: string;
  /** A second way to say yes, and the way to say no where "Cancel" would mislead. */
  other?: string;
  no?: string;
  danger?: boolean;
}

/** Show a question, and resolve to whether the answer was yes. */
export async function ask(parent: ParentNode, locale: Locale, question: Question) {
  return (await choose(parent, locale, question)) === "yes";
}

/** Show a question, and resolve to "yes", to "other", or to "" for no. */
export function choose(parent: ParentNode, { t }: Locale, question: Question): Promise<string> {
  const dialog = document.createElement("dialog");
  dialog.setAttribute("role", "alertdialog");
  dialog.setAttribute("aria-labelledby", "question");
  dialog.setAttribute("aria-describedby", "explanation");
  const look = question.danger ? "loud danger" : "loud";
  render(
    html`
      <h2 id="question">${question.title}</h2>
      <div id="explanation">
        <p class="about">${question.about}</p>
        ${question.text && html`<p>${question.text}</p>`}
        ${question.warning && alert("warning", question.warning)}
      </div>
      <div class="buttons">
        ${button(question.no ?? t("cancel"), () => dialog.close())}
        ${question.other && button(question.other, () => dialog.close("other"), { look: "filled" })}
        ${button(question.yes, () => dialog.close("yes"), { look })}
      </div>
    `,
    dialog,
  );
  parent.append(dialog);
  dialog.showModal();
  dialog.querySelector("button")?.focus();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}
