// Conveniences only: every page works with plain forms.
"use strict";

// A page with [data-refresh="SECONDS"] is waiting for background work.
function refreshWhileWaiting() {
  const waiting = document.querySelector("[data-refresh]");
  if (!waiting) return;
  setInterval(() => {
    if (!document.activeElement.matches("input, textarea, select")) location.reload();
  }, 1000 * Number(waiting.dataset.refresh));
}

document.addEventListener("DOMContentLoaded", refreshWhileWaiting);
