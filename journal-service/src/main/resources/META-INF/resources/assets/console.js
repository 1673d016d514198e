// Keeps the parts marked data-live up to date, and filters the overview. Pages work without it.
"use strict";

const filter = document.getElementById("filter");
const shown = new Map();

function applyFilter() {
  const wanted = filter ? filter.value.trim().toLowerCase() : "";
  for (const row of document.querySelectorAll("tr[data-name]")) {
    row.hidden = !row.dataset.name.toLowerCase().includes(wanted);
  }
}

function liveParts() {
  return [...document.querySelectorAll("[data-live]")];
}

async function update() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(15000) });
  if (response.redirected) {
    location.assign(response.url);
    return;
  }
  if (!response.ok) {
    throw new Error(response.statusText);
  }
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  document.title = page.title;
  for (const part of liveParts()) {
    const fresh = page.getElementById(part.id);
    // Replacing a part under a press or a selection would lose it.
    const inUse = part.matches(":active") || (!getSelection().isCollapsed && getSelection().containsNode(part, true));
    if (fresh.outerHTML !== shown.get(part.id) && !inUse) {
      shown.set(part.id, fresh.outerHTML);
      part.replaceWith(fresh);
    }
  }
  applyFilter();
}

function watch() {
  const [part] = liveParts();
  if (part) {
    setTimeout(async () => {
      if (!document.hidden) {
        document.getElementById("offline").hidden = await update().then(() => true, () => false);
      }
      watch();
    }, 1000 * part.dataset.live);
  }
}

// A double click must not start two runs.
let lastSubmit = -Infinity;
addEventListener("submit", (event) => {
  if (event.timeStamp - lastSubmit < 2000) {
    event.preventDefault();
  }
  lastSubmit = event.timeStamp;
});

filter?.addEventListener("input", applyFilter);
liveParts().forEach((part) => shown.set(part.id, part.outerHTML));
watch();
