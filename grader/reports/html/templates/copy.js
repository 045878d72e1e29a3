// Let each Copy button put the override below it on the clipboard.
"use strict";
for (const button of document.querySelectorAll(".copy")) {
  const override = button.parentElement.nextElementSibling;
  button.hidden = false;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(`${override.textContent.trimEnd()}\n`);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(override);
      button.textContent = "Press Ctrl-C or ⌘C";
    }
  });
  button.addEventListener("blur", () => button.textContent = "Copy");
}
