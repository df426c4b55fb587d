// Keyboard shortcuts, suggestions and other conveniences on top of plain forms.
"use strict";

(() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const isTyping = (element) => element.matches("input, textarea, select");
  const isWriting = (element) => isTyping(element) && element.type !== "checkbox";

  // A page with [data-refresh="SECONDS"] is waiting for background work. Only those parts are renewed until it
  // ends, since a reload would shut what the person has opened to read.
  function refreshWhileWaiting() {
    const waiting = document.querySelector("[data-refresh]");
    if (!waiting) return;
    const later = () => setTimeout(look, 1000 * waiting.dataset.refresh);
    const look = async () => {
      const html = await fetch(location.href).then((response) => response.text()).catch(() => null);
      if (html === null) return later();
      const shown = all("[data-refresh]");
      const current = all("[data-refresh]", new DOMParser().parseFromString(html, "text/html"));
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

  function driveInbox(inbox) {
    const cards = all(".cl-case", inbox);
    let current = 0;
    let sent = false;
    const mark = (index) => {
      current = Math.max(0, Math.min(index, cards.length - 1));
      cards.forEach((card, n) => card.classList.toggle("cl-featured", n === current));
    };
    const go = (index) => {
      mark(index);
      cards[current]?.focus({ preventScroll: true });
      if (current) cards[current].scrollIntoView({ block: "center" });
      else scrollTo(0, 0);
    };
    cards.forEach((card, n) => card.addEventListener("focusin", () => mark(n)));
    inbox.addEventListener("submit", (event) => {
      sent = true;
      // The decided card goes, so the same position then holds the next one.
      if (event.target.closest(".cl-case")) sessionStorage.setItem("inboxPosition", current);
    });
    addEventListener("pageshow", () => (sent = false));
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && event.target.closest(".cl-case")) return cards[current].focus();
      if (sent || isTyping(event.target) || event.ctrlKey || event.metaKey || event.altKey) return;
      const key = event.key.toLowerCase();
      if (key === "j" || key === "k") return go(current + (key === "j" ? 1 : -1));
      const control = all("[data-key]", inbox).find(
        (each) => each.dataset.key === key && [null, cards[current]].includes(each.closest(".cl-case")),
      );
      if (!control || event.repeat) return;
      event.preventDefault();
      if (isTyping(control)) control.focus();
      else control.click();
    });
    const position = Number(sessionStorage.getItem("inboxPosition"));
    sessionStorage.removeItem("inboxPosition");
    whenVisible(() => go(position));
  }

  // Unfold hides the page until Alpine has started, and nothing hidden can take the focus.
  function whenVisible(action) {
    if (document.documentElement.hasAttribute("x-cloak")) requestAnimationFrame(() => whenVisible(action));
    else action();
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
    document.getElementById("nav-sidebar")?.setAttribute("role", "navigation");
    document.getElementById("main")?.setAttribute("role", "main");
    document.querySelector("#nav-sidebar a.active")?.setAttribute("aria-current", "page");
  }

  document.addEventListener("DOMContentLoaded", () => {
    refreshWhileWaiting();
    mendAccessibility();
    all("[data-lookup]").forEach(suggest);
    all("[data-reveal]").forEach(reveal);
    all("[data-inbox]").forEach(driveInbox);
    const first = () => document.querySelector("[data-focus]") ?? document.querySelector("[data-focus-first] .cl-field :is(input, select)");
    // A frame later, so that forms.js has put a refused form back.
    requestAnimationFrame(() => whenVisible(() => first()?.focus()));
  });
})();
