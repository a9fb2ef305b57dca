// The sheet of what differs opens by itself. A visitor closes it, unless the test is about it.
new MutationObserver(() => {
  if (!window.readsBriefings)
    document.querySelector("#sheet[open]:has(.briefing):not(:has(.opening))")?.close();
}).observe(document, { subtree: true, attributeFilter: ["open"] });
