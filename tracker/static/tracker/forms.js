// What holds for every form that posts: it is sent once, Enter chooses nothing, and a refusal loses nothing.
"use strict";

(() => {
  const posts = (form) => form?.getAttribute("method")?.toLowerCase() === "post";
  const buttonsOf = (form) => [...form.elements].filter((each) => each.type === "submit" && !each.disabled);

  // A browser would press the first button. Ours name the one that Enter means, if there is one.
  document.addEventListener("keydown", (event) => {
    const field = event.target;
    if (event.key !== "Enter" || event.isComposing || !posts(field.form) || !field.closest(".cl-page")) return;
    if (!field.matches("input, select, [data-enter-sends]")) return;
    event.preventDefault();
    if (field.matches("[type=checkbox], [type=radio], select")) return;
    const buttons = buttonsOf(field.form);
    const group = field.closest("[data-enter-group]");
    const meant = buttons.find((each) => "enter" in each.dataset && each.closest("[data-enter-group]") === group);
    if (meant || buttons.length === 1) field.form.requestSubmit(meant ?? buttons[0]);
  });

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!posts(form) || event.defaultPrevented) return;
    if (form.ariaBusy) return event.preventDefault();
    form.ariaBusy = "true";
    if (form.dataset.busy && event.submitter) event.submitter.textContent = form.dataset.busy;
    // A download or a cancelled request leaves the page where it is.
    setTimeout(() => (form.ariaBusy = null), 10_000);
  });
  addEventListener("pageshow", () => document.querySelectorAll("form[aria-busy]").forEach((form) => (form.ariaBusy = null)));

  // An arrow key changes a closed list at each step, so there the choice is made by Enter, or by leaving it.
  function sendOnChoice(list) {
    const shown = list.value;
    let isStepping = false;
    const send = () => list.value !== shown && list.form.requestSubmit();
    list.addEventListener("keydown", (event) => {
      if (event.key === "Enter") return send();
      isStepping = true;
      setTimeout(() => (isStepping = false));
    });
    list.addEventListener("change", () => isStepping || send());
    list.addEventListener("blur", send);
  }

  // Another form's button would act without what was typed here, and lose it.
  document.addEventListener("input", ({ target }) => {
    if (!target.form?.dataset.comesBefore) return;
    const edited = [...document.querySelectorAll("[data-comes-before] :is(input, textarea)")].some((each) => each.value !== each.defaultValue);
    for (const button of document.querySelectorAll(target.form.dataset.comesBefore))
      button.setCustomValidity(edited ? target.form.dataset.reminder : "");
  });

  // Of the forms that post to the refused address, the one whose hidden fields agree best with what was sent.
  function refusedForm({ action, fields }) {
    const goesThere = (url) => new URL(url ?? "", location.href).pathname === action;
    const agreement = (form) =>
      [...form.querySelectorAll("input[type=hidden]:not([name=csrfmiddlewaretoken], [name=seal], [name=next])")].every(
        (input) => fields[input.name]?.includes(input.value),
      ) && 1 + [...form.elements].filter((each) => each.name in fields).length;
    const targets = (form) => buttonsOf(form).map((each) => each.getAttribute("formaction") ?? form.getAttribute("action"));
    const forms = [...document.forms].filter((form) => posts(form) && targets(form).some(goesThere));
    return forms.length === 1 ? forms[0] : forms.filter(agreement).sort((one, other) => agreement(other) - agreement(one))[0];
  }

  function putBack(cause) {
    const sent = JSON.parse(cause.dataset.sent);
    const form = refusedForm(sent);
    if (!form) return;
    const changed = [];
    for (const field of form.querySelectorAll("input:not([type=hidden], [type=file]), textarea, select")) {
      const values = sent.fields[field.name] ?? [];
      const before = `${field.checked}${field.value}`;
      if (field.matches("[type=checkbox], [type=radio]")) field.checked = values.includes(field.value);
      else if (values.length) field.value = values.shift();
      if (before !== `${field.checked}${field.value}`) changed.push(field);
    }
    changed.forEach((field) => field.dispatchEvent(new Event("input", { bubbles: true })));
    for (const start of [form, ...changed])
      for (let part = start; part; part = part.parentElement.closest("details, [hidden]"))
        Object.assign(part, { hidden: false }, part.matches("details") && { open: true });
    if (!form.closest(".cl-page") || !form.querySelector("input:not([type=hidden]), textarea, select")) return;
    cause.classList.add("cl-cause");
    (form.querySelector("[data-cause]") ?? form).prepend(cause);
    const field = changed.findLast((each) => each.type !== "checkbox") ?? form.querySelector("input:not([type=hidden]), textarea, select");
    field.dataset.focus = "";
  }

  document.addEventListener("DOMContentLoaded", () => {
    document.querySelectorAll("[data-sent]").forEach(putBack);
    document.querySelectorAll("[data-change-sends]").forEach(sendOnChoice);
  });
})();
