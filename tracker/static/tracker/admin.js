// Keyboard shortcuts, suggestions and other conveniences on top of plain forms.
"use strict";

(() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const isTyping = (element) => element.matches("input, textarea, select");
  const isWriting = (element) => isTyping(element) && element.type !== "checkbox";

  // A page with [data-refresh="SECONDS"] is waiting for background work. Only those parts are renewed until it
  // ends, since a reload would shut what the person has opened to read. [data-until="SELECTOR"] ends the wait when
  // that shows; [data-patient] never reloads under a person who has begun to work; [data-from] is a lighter address to ask.
  function refreshWhileWaiting() {
    const waiting = document.querySelector("[data-refresh]");
    if (!waiting) return;
    let busy = false;
    for (const name of ["keydown", "pointerdown", "wheel"]) addEventListener(name, () => (busy = true), { once: true });
    const later = () => setTimeout(look, 1000 * waiting.dataset.refresh);
    const look = async () => {
      const html = await fetch(waiting.dataset.from ?? location.href).then((response) => response.text()).catch(() => null);
      if (html === null) return later();
      const shown = all("[data-refresh]");
      const page = new DOMParser().parseFromString(html, "text/html");
      const current = all("[data-refresh]", page);
      if (waiting.dataset.until && page.querySelector(waiting.dataset.until)) return location.reload();
      if (!current.length && "patient" in waiting.dataset && busy)
        return waiting.replaceChildren(Object.assign(document.createElement("a"), { href: location.pathname, textContent: "All is read. Show the full list." }));
      if (current.length === shown.length) shown.forEach((part, n) => part.replaceChildren(...current[n].childNodes));
      else if (!isWriting(document.activeElement)) return location.reload();
      later();
    };
    later();
  }

  function suggest(input, index) {
    const list = document.body.appendChild(document.createElement("datalist"));
    list.id = `suggestions-${index}`;
    input.setAttribute("list", list.id);
    let timer;
    const load = async () => {
      const typed = input.value;
      const response = await fetch(`${input.dataset.lookup}?q=${encodeURIComponent(typed)}`).catch(() => null);
      if (!response?.ok || response.redirected || typed !== input.value) return;
      const { options } = await response.json();
      list.replaceChildren(...options.map(({ value, hint }) => new Option(hint, value)));
    };
    input.addEventListener("focus", load);
    input.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(load, 150);
    });
  }

  function reveal(button) {
    const target = document.getElementById(button.getAttribute("aria-controls"));
    button.addEventListener("click", () => {
      target.hidden = false;
      button.setAttribute("aria-expanded", "true");
      target.querySelector("input:not([type=hidden])").focus();
    });
  }

  // A list offers an action only if it can be done to one of the ticked rows.
  function offerActions(source) {
    const barred = JSON.parse(source.textContent);
    document.addEventListener("change", () => {
      const ticked = all("input.action-select:checked").map((box) => box.value);
      for (const option of all("select[name=action] option"))
        option.disabled = ticked.length > 0 && ticked.every((row) => barred[option.value]?.includes(row));
    });
  }

  // Unfold hides the page until Alpine has started, and nothing hidden can take the focus.
  function whenVisible(action) {
    if (document.documentElement.hasAttribute("x-cloak")) requestAnimationFrame(() => whenVisible(action));
    else action();
  }

  function enter(part) {
    if (!part.hasAttribute("tabindex")) part.tabIndex = -1;
    part.focus();
  }

  // A form that leads back to its own page leads back to its own card, where its result shows.
  document.addEventListener("submit", ({ target }) => {
    const card = target.closest("[data-inbox]") ? null : target.closest(".cl-card[id]");
    sessionStorage.setItem("lastForm", card ? `${location.pathname}#${card.id}` : "");
  });

  function returnToCard() {
    const [path, id] = (sessionStorage.getItem("lastForm") ?? "").split("#");
    sessionStorage.removeItem("lastForm");
    if (path === location.pathname && !location.hash && document.getElementById(id)) location.replace(`#${id}`);
    all(":target").forEach(enter);
  }

  // That card may be far down the page, so the message stays in view until the person goes on.
  function pinMessages(messages) {
    messages.classList.add("cl-pinned");
    const unpin = (event) => messages.contains(event.target) || messages.classList.remove("cl-pinned");
    for (const name of ["keydown", "pointerdown", "wheel"]) addEventListener(name, unpin, { passive: true });
  }

  // Unfold draws several controls as bare elements with a click handler, and its icons as words in a special font.
  function mendAccessibility() {
    const names = { dock_to_right: "Menu", left_panel_close: "Menu", left_panel_open: "Menu", close: "Close" };
    for (const control of all("[x-on\\:click]:is(span, a:not([href]), #nav-sidebar :is(div, h2))")) {
      control.tabIndex = 0;
      control.setAttribute("role", "button");
      const name = names[control.textContent.trim()];
      if (name) control.setAttribute("aria-label", name);
      control.addEventListener("keydown", (event) => {
        if (event.target !== control || !["Enter", " "].includes(event.key)) return;
        event.preventDefault();
        control.click();
      });
    }
    for (const icon of all(".material-symbols-outlined:not([role])")) {
      const control = icon.closest("a, button");
      if (control?.textContent.trim() !== icon.textContent.trim()) icon.setAttribute("aria-hidden", "true");
    }
    const content = document.getElementById("content");
    if (content && document.getElementById("nav-sidebar")) {
      const skip = Object.assign(document.createElement("button"), { className: "cl-button cl-skip", textContent: "Skip to the page" });
      skip.addEventListener("click", () => enter(content));
      document.body.prepend(skip);
    }
    document.getElementById("nav-sidebar")?.setAttribute("role", "navigation");
    document.getElementById("main")?.setAttribute("role", "main");
    document.querySelector("#nav-sidebar a.active")?.setAttribute("aria-current", "page");
  }

  document.addEventListener("DOMContentLoaded", () => {
    refreshWhileWaiting();
    mendAccessibility();
    all("[data-lookup]").forEach(suggest);
    all(".cl-messages").forEach(pinMessages);
    all("[data-reveal]").forEach(reveal);
    all("#barred-actions").forEach(offerActions);
    const first = () => document.querySelector("[data-focus]") ?? document.querySelector("[data-focus-first] .cl-field :is(input, select)");
    // A frame later, so that the other scripts have had their turn.
    requestAnimationFrame(() =>
      whenVisible(() => {
        returnToCard();
        document.dispatchEvent(new Event("cl:visible"));
        first()?.focus();
        document.querySelector(".cl-cause")?.scrollIntoView({ block: "nearest" });
      }),
    );
  });
})();
