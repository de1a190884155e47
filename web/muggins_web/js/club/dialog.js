// A form in a dialog. A refusal leaves it open, with all that was typed.

import { html } from "../dom.js";
import { attempt } from "./notices.js";

/**
 * Resolves to what `send` gave, or to null if the form was closed unsent.
 * @template Answer
 * @param {{title: string, fields: Node[], submit: string, signal: AbortSignal}} form
 * @param {() => Promise<Answer>} send
 * @returns {Promise<Answer | null>}
 */
export async function fillIn({ title, fields, submit, signal }, send) {
  signal.throwIfAborted();
  const error = html("p", { id: "club-form-error", class: "error", role: "alert" });
  const go = html("button", { type: "submit", class: "primary" }, submit);
  const cancel = html("button", { type: "button" }, "Cancel");
  const foot = html("footer", {}, error, html("div", { class: "buttons" }, go, cancel));
  const form = html("form", { class: "stack-of" }, ...fields, foot);
  const dialog = html(
    "dialog",
    { id: "club-form", class: "panel ledger club", "aria-labelledby": "club-form-title" },
    html("h2", { id: "club-form-title", tabindex: -1, autofocus: "" }, title),
    form,
  );
  /** @type {Answer | null} */
  let answer = null;
  let sending = Promise.resolve();

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (go.classList.contains("busy")) return;
    go.classList.add("busy");
    error.textContent = "";
    const act = async () => {
      answer = await send();
      dialog.close();
    };
    sending = attempt(act, (words) => {
      error.textContent = words;
      foot.scrollIntoView({ block: "nearest" });
    }).finally(() => go.classList.remove("busy"));
  });
  form.addEventListener("input", () => error.replaceChildren());
  const close = () => dialog.close();
  cancel.addEventListener("click", close);
  signal.addEventListener("abort", close);
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener("close", closed));
  signal.removeEventListener("abort", close);
  dialog.remove();
  // What was on its way can't be called back, so the page must still show it.
  await sending;
  signal.throwIfAborted();
  return answer;
}

/**
 * Radio buttons, drawn as one bar.
 * @param {string} legend
 * @param {string} name
 * @param {[value: string, words: string][]} options
 * @param {string} chosen
 */
export function choices(legend, name, options, chosen) {
  const radios = options.map(([value]) => html("input", { type: "radio", name, value }));
  for (const radio of radios) radio.checked = radio.value === chosen;
  const labels = radios.map((radio, at) => html("label", {}, radio, options[at]?.[1] ?? ""));
  const bar = html("div", { class: "choices" }, ...labels);
  return {
    element: html("fieldset", {}, html("legend", {}, legend), bar),
    value: () => radios.find((radio) => radio.checked)?.value ?? chosen,
  };
}
