// A chosen file is previewed at once, unless it is too large to be worth sending.
"use strict";

document.addEventListener("change", ({ target: input }) => {
  if (input.type !== "file" || !input.files.length) return;
  const most = Number(input.dataset.mostBytes);
  const isTooLarge = input.files[0].size > most;
  input.setCustomValidity(isTooLarge ? `This is larger than the limit of ${most / 2 ** 20} MB.` : "");
  input.form.requestSubmit();
});
