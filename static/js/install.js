// Keeps play views for use with no signal, and forgets their lists when the player leaves.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});

addEventListener("submit", ({ target, submitter }) => {
  const action = submitter?.getAttribute("formaction") ?? target.getAttribute("action");
  const leaving = /\/account\/(?:sign-out|delete)$|(\/forces\/\w+\/)delete$/.exec(action);
  if (!leaving || target.method !== "post") return;
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(`forcebuilder.lists:${leaving[1] ?? ""}`)) localStorage.removeItem(key);
  }
});
