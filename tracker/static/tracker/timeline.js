// The record's timeline is one tab stop. Arrow keys move along it and show each mark's evidence.
"use strict";

document.addEventListener("DOMContentLoaded", () => {
  const timeline = document.querySelector("[data-timeline]");
  if (!timeline) return;
  const links = [...timeline.querySelectorAll("a")];

  const stopAt = (current) => links.forEach((link) => (link.tabIndex = link === current ? 0 : -1));
  const markShown = () => {
    const shown = links.find((link) => link.hash && link.hash === location.hash);
    links.forEach((link) => (link.ariaCurrent = link === shown ? "true" : null));
    stopAt(shown ?? links.at(-1));
  };

  timeline.addEventListener("keydown", (event) => {
    const at = links.indexOf(event.target);
    const next = links[{ ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: links.length - 1 }[event.key]];
    if (!next || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (next.hash) location.replace(next.hash);
    stopAt(next);
    next.focus();
  });
  addEventListener("hashchange", markShown);
  markShown();
});
