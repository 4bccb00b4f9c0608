// What a page does for its reader: keep their place, show a search's result, and print whole.

(() => {
  const folds = [...document.querySelectorAll("article details")];

  // When Back reloads the page, the folds must reopen, or the reader's place is lost.
  history.state?.folds?.forEach((open, k) => folds[k] && (folds[k].open = open));
  let printing = null;
  for (const fold of folds) {
    fold.addEventListener("toggle", () => {
      if (!printing) history.replaceState({ folds: folds.map((each) => each.open) }, "");
    });
  }

  // A search adds ?mark=words to its link. They are highlighted without changing the page.
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  const marks = new URLSearchParams(location.search).get("mark")?.split(" ") ?? [];
  if (target && marks.length && CSS.highlights) {
    const found = new Highlight();
    const texts = document.createTreeWalker(target, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const text = texts.currentNode;
      for (const { 0: word, index } of text.data.matchAll(/[\p{L}\d][\p{L}\d’–-]*/gu)) {
        if (!marks.includes(word) || text.parentElement.closest("pre, .math")) continue;
        const ends = { startContainer: text, startOffset: index, endContainer: text, endOffset: index + word.length };
        found.add(new StaticRange(ends));
      }
    }
    CSS.highlights.set("found", found);
  }

  // On a phone, "On this page" is a dialog, which would stay over the place that was chosen.
  document.addEventListener("click", (event) => event.target.closest("dialog a[href^='#']")?.closest("dialog").close());

  function forPrint(isOn) {
    const page = document.documentElement.dataset;
    if (isOn && !printing) {
      printing = { theme: page.theme, open: folds.map((fold) => fold.open) };
      page.theme = "light";
      for (const fold of folds) fold.open ||= fold.classList.contains("fold");
      for (const picture of document.images) picture.loading = "eager";
    } else if (!isOn && printing) {
      page.theme = printing.theme;
      printing.open.forEach((open, k) => (folds[k].open = open));
      printing = null;
    }
  }
  addEventListener("beforeprint", () => forPrint(true));
  addEventListener("afterprint", () => forPrint(false));
  matchMedia("print").addEventListener("change", (event) => forPrint(event.matches));

  // A box that scrolls sideways must be within reach of the keyboard.
  const watcher = new ResizeObserver((changes) => {
    for (const { target: box } of changes) if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  });
  for (const box of document.querySelectorAll("article :is(div.math, pre, .text_html)")) watcher.observe(box);
})();
