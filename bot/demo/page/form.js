// A form that the bot opens, as a dialog.

import { choiceText, countProblem, draw } from "./components.js";
import { byId, element } from "./dom.js";
import { act, tooLarge, upload, words } from "./server.js";
import { showTimes } from "./times.js";

const [ROW, TEXT_INPUT, LABEL, FILE_UPLOAD, RADIO_GROUP, CHECKBOX_GROUP, CHECKBOX] = [1, 4, 18, 19, 21, 22, 23];
const PARAGRAPH = 2;

const dialog = byId("form", HTMLDialogElement);

/**
 * @param {Form} form
 * @param {(outcome: Outcome) => void} done
 */
export function showForm(form, done) {
  const problem = element("p", { class: "problem", role: "alert" });
  const cancel = element("button", { type: "button", class: "button secondary" }, words.cancel);
  const submit = element("button", { class: "button primary" }, words.submit);
  const sheet = element(
    "form",
    { autocomplete: "off" },
    element("h2", { id: "form-title" }, form.title),
    ...form.components.map(field),
    problem,
    element("div", { class: "row" }, cancel, submit),
  );
  cancel.onclick = () => dialog.close();
  sheet.onsubmit = async (event) => {
    event.preventDefault();
    const entries = [...new FormData(sheet)];
    const files = entries.map(([, value]) => value).filter((value) => value instanceof File);
    const miscounted = [...sheet.querySelectorAll("fieldset")].map(countProblem).find(Boolean);
    problem.textContent = (tooLarge(files) ? words.tooLarge : miscounted) ?? "";
    if (problem.textContent) return;
    dialog.close();
    done(await act({ type: "submit", form: form.id, ...(await answers(entries)) }));
  };
  showTimes(sheet);
  dialog.replaceChildren(sheet);
  if (!dialog.open) dialog.showModal();
}

/** @param {[string, FormDataEntryValue][]} entries */
async function answers(entries) {
  /** @type {Record<string, string[]>} */
  const values = {};
  /** @type {Record<string, Upload[]>} */
  const uploads = {};
  for (const [name, value] of entries) {
    if (value instanceof File) {
      if (value.name) uploads[name] = [...(uploads[name] ?? []), await upload(value)];
    } else if (value) values[name] = [...(values[name] ?? []), value];
  }
  return { values, uploads };
}

/** @param {Component} part */
function field(part) {
  const input = part.type === ROW ? part.components?.[0] : part.type === LABEL ? part.component : undefined;
  if (!input) return draw(part);
  const title = [part.label ?? input.label, part.description && element("small", {}, part.description)];
  const required = input.required ?? true;
  const choices = input.options ?? [];
  const most = input.max_values ?? (input.type === CHECKBOX_GROUP ? choices.length : 1);

  if (input.type === CHECKBOX) {
    const box = element("input", { type: "checkbox", name: input.custom_id, checked: input.default });
    return element("label", { class: "tick" }, box, element("span", {}, ...title));
  }
  if (input.type === RADIO_GROUP || input.type === CHECKBOX_GROUP || (input.options && most > 1)) {
    const type = input.type === RADIO_GROUP ? "radio" : "checkbox";
    const ticks = choices.map((choice) => {
      const box = element("input", { type, name: input.custom_id, value: choice.value, checked: choice.default });
      return element("label", { class: "tick" }, box, choiceText(choice));
    });
    const limits = { "data-least": required ? (input.min_values ?? 1) : 0, "data-most": most };
    return element("fieldset", limits, element("legend", {}, ...title), ...ticks);
  }
  return element("label", {}, element("span", {}, ...title), control(input, required, most));
}

/**
 * @param {Component} input
 * @param {boolean} required
 * @param {number} most
 */
function control(input, required, most) {
  const common = { name: input.custom_id, required };
  if (input.type === FILE_UPLOAD) return element("input", { ...common, type: "file", multiple: most > 1 });
  if (input.type === TEXT_INPUT) {
    const limits = {
      ...common,
      placeholder: input.placeholder,
      minlength: input.min_length,
      maxlength: input.max_length,
    };
    if (input.style === PARAGRAPH) return element("textarea", { ...limits, rows: 4 }, input.value);
    return element("input", { ...limits, value: input.value });
  }
  const options = (input.options ?? []).map((it) =>
    element("option", { value: it.value, selected: it.default }, it.label),
  );
  return element("select", common, element("option", { value: "" }, input.placeholder ?? words.choose), ...options);
}
