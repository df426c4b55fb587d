// The inbox by keyboard: a cursor on one card, and keys that press that card's controls.
"use strict";

document.addEventListener("DOMContentLoaded", () => {
  const inbox = document.querySelector("[data-inbox]");
  if (!inbox) return;
  const cards = [...inbox.querySelectorAll(".cl-case")];
  const isTyping = (element) => element.matches("input:not([type=checkbox]), textarea, select");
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

  // After a decision the cursor goes to the card that came next; after an Undo, to the one in the address.
  inbox.addEventListener("submit", (event) => {
    sent = true;
    const order = [...cards.slice(current + 1), ...cards.slice(0, current).reverse()];
    const stays = !event.target.closest(".cl-case");
    sessionStorage.setItem("inboxCursor", [...(stays ? [cards[current]] : []), ...order].map((card) => card?.id).join());
  });
  addEventListener("pageshow", () => (sent = false));

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && event.target.closest(".cl-case")) return cards[current].focus();
    if (sent || isTyping(event.target) || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key === "j" || key === "k") return go(current + (key === "j" ? 1 : -1));
    const control = [...inbox.querySelectorAll("[data-key]")].find(
      (each) => each.dataset.key.split(" ").includes(key) && [null, cards[current]].includes(each.closest(".cl-case")),
    );
    if (!control || event.repeat) return;
    event.preventDefault();
    if (control.matches("button")) control.click();
    else control.focus();
  });

  for (const button of inbox.querySelectorAll("[data-fill]"))
    button.addEventListener("click", () => (document.getElementById(button.getAttribute("aria-controls")).value = button.dataset.fill));

  const wanted = [location.hash.slice(1), ...(sessionStorage.getItem("inboxCursor") ?? "").split(",")];
  sessionStorage.removeItem("inboxCursor");
  const start = wanted.map((id) => cards.findIndex((card) => card.id === id)).find((index) => index >= 0) ?? 0;
  const refused = cards.findIndex((card) => card.querySelector(".cl-cause"));
  mark(refused < 0 ? start : refused);
  if (refused < 0) document.addEventListener("cl:visible", () => go(start));
});
