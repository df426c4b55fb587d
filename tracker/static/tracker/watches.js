// The predicate's form: a preview as you type, and always one empty row to fill.
(() => {
  const form = document.querySelector("form[data-preview]");
  const preview = document.getElementById("preview");
  const otherLook = form.querySelector("[data-other-look]");
  const look = otherLook.getAttribute("href");
  let timer, asking;

  const typed = () => {
    const fields = new URLSearchParams();
    for (const field of form.querySelectorAll("select, textarea")) fields.append(field.name, field.value);
    return fields;
  };

  const refresh = async () => {
    asking?.abort();
    asking = new AbortController();
    try {
      const reply = await fetch(`${form.dataset.preview}?${typed()}`, { signal: asking.signal, redirect: "error" });
      if (!reply.ok) throw new Error(reply.statusText);
      preview.innerHTML = await reply.text();
    } catch (error) {
      if (error.name === "AbortError") return;
      preview.textContent = "The preview could not be loaded. You can still save.";
    }
    preview.removeAttribute("aria-busy");
  };

  otherLook.addEventListener("click", () => {
    const hasValues = [...form.querySelectorAll("select, textarea")].some((field) => field.value.trim());
    otherLook.href = hasValues ? `${look}&${typed()}` : look;
  });

  form.addEventListener("input", ({ target }) => {
    const row = target.closest(".cl-condition");
    if (row && !row.nextElementSibling) {
      const empty = row.cloneNode(true);
      for (const field of empty.children) field.value = "";
      row.after(empty);
    }
    preview.setAttribute("aria-busy", "true");
    clearTimeout(timer);
    timer = setTimeout(refresh, 300);
  });
})();
