// Lists what is wrong with each slide of a deck. Sizes are in pixels of a slide 720 high.
async () => {
  const faults = [];
  for (let place = 0; place < Reveal.getTotalSlides(); place++) {
    Reveal.slide(place, 0, 99);
    const slide = Reveal.getCurrentSlide(), heading = slide.querySelector("h1, h2");
    const frames = slide.querySelector("iframe") ? 8 : 2;
    for (let k = 0; k < frames; k++) await new Promise(requestAnimationFrame);
    const note = (what) => faults.push(`slide ${place + 1}, ${heading.innerText}: ${what}`);
    const room = (slide.querySelector(".body") ?? slide).getBoundingClientRect();
    for (const part of slide.querySelectorAll(".text, .vote, .actor, mjx-math, table")) {
      const box = part.getBoundingClientRect();
      if (part.closest(".notes, h1, h2") || !box.width) continue;
      if (box.top < room.top - 4 || box.bottom > Math.min(room.bottom + 4, innerHeight)
          || box.left < room.left - 4 || box.right > Math.min(room.right + 4, innerWidth))
        note("overflows");
    }
    if (heading.tagName == "H2" && heading.offsetHeight > 110) note("headline too long");
    for (const actor of slide.querySelectorAll(".stage:not(.figure) > .actor"))
      if (actor.style.scale < (actor.closest(".live") ? 1.2 : 0.72))
        note(`shrunk to ${actor.style.scale} to fit`);
  }
  return [...new Set(faults)];
}
