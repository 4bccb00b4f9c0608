// Starts reveal.js, and scales each equation, table or live figure to the room that it has.

const LARGEST = { equations: 1.5, printed: 1.2, code: 1.1, live: 2 };

function fit(stage) {
  const actor = stage.firstElementChild;
  if (!actor.offsetWidth) return; // Its slide is out of sight.
  const room = Math.min(stage.clientWidth / actor.offsetWidth, stage.clientHeight / actor.offsetHeight);
  actor.style.scale = Math.min(room, LARGEST[stage.classList[1]]);
}

for (const stage of document.querySelectorAll(".stage:not(.figure)")) {
  const watcher = new ResizeObserver(() => fit(stage));
  watcher.observe(stage);
  watcher.observe(stage.firstElementChild);
}

// A live figure keeps the arrow keys. These are the ones that a presenter's clicker sends.
for (const frame of document.querySelectorAll(".live iframe")) {
  const listen = () =>
    frame.contentWindow.addEventListener("keydown", (event) => {
      const turn = { PageDown: Reveal.next, PageUp: Reveal.prev, " ": Reveal.next }[event.key];
      if (!turn || (event.key === " " && event.target.tagName === "BUTTON")) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      window.focus();
      turn();
    }, true);
  listen();
  frame.addEventListener("load", listen);
}

Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0.01,
  maxScale: 4,
  center: false,
  hash: true,
  controls: false,
  slideNumber: true,
  transition: "none",
  scrollActivationWidth: null,
  pdfSeparateFragments: false,
  pdfMaxPagesPerSlide: 1,
  plugins: [RevealNotes],
});
