// Asks the questions of tools/site/drills.py. The page loads this when its form is first submitted.

var questionBank = {};

/** Read a number as people type it. Returns {value}, or {problem} to say why not. */
function readNumber(typed) {
  const text = typed
    .replace(/[¼-¾⅐-⅞]/g, " $&") // or 1½ would become 11/2
    .replace(/[²³¹⁰-⁹]/g, "^") // or 2² would become 22
    .normalize("NFKC")
    .replace(/[−–—]/g, "-")
    .replace(/[⁄÷]/g, "/")
    .replace(/\s+/g, " ")
    .replace(/ ?([-+/.,]) ?/g, "$1")
    .trim();
  if (!text) return { problem: "Type a number first." };
  const [, sign, rest] = text.match(/^([-+]?)(.*)$/);
  if (/^[1-9]\d{0,2},\d{3}$/.test(rest)) {
    const [whole, decimal] = [rest.replace(",", ""), rest.replace(",", ".")];
    return { problem: `That could be ${whole} or ${decimal}. Type it without the comma.` };
  }
  const decimal = (digits) => {
    const grouped = /^[-+]?[1-9]\d{0,2}([ ,]\d{3})+(\.\d*)?$/.test(digits);
    const plain = grouped ? digits.replace(/[ ,]/g, "") : digits.replace(",", ".");
    return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
  };
  const mixed = rest.match(/^(\d+) (\d+)\/(\d+)$/);
  const [top, bottom = "1", extra] = rest.split("/");
  const size = mixed ? Number(mixed[1]) + mixed[2] / mixed[3] : decimal(top) / decimal(bottom);
  if (Number.isFinite(size) && extra === undefined) return { value: sign === "-" ? -size : size };
  return { problem: "That can’t be read as a number. Type one like 0.75, 3/4 or −2, with no units." };
}

(() => {
  const drill = document.querySelector(".drill");
  const chooser = drill.querySelector("form");
  const root = new URL(drill.dataset.root, location.href);

  // Maps a question's id to "right" or "missed". Without storage it lasts as long as the page.
  const STORE = `questions at ${root.pathname}`;
  let progress = {};
  function remember(change = {}) {
    try {
      // Read first, as another tab may have added to it.
      Object.assign(progress, JSON.parse(localStorage.getItem(STORE)), change);
      localStorage.setItem(STORE, JSON.stringify(progress));
    } catch {
      Object.assign(progress, change);
    }
  }

  function add(parent, tag, html = "", properties = {}) {
    return parent.appendChild(Object.assign(document.createElement(tag), { innerHTML: html, ...properties }));
  }

  const loading = {};
  function load(path) {
    loading[path] ??= new Promise((onload, onerror) => {
      add(document.head, "script", "", { src: new URL(path, root), onload, onerror });
    }).catch((error) => {
      delete loading[path];
      throw error;
    });
    return loading[path];
  }

  function typeset(element) {
    for (const formula of element.querySelectorAll(".math:not(:has(mjx-container))")) {
      formula.replaceChildren(MathJax.tex2chtml(formula.textContent, { display: formula.tagName === "DIV" }));
    }
    MathJax.startup.document.clear();
    MathJax.startup.document.updateDocument();
  }

  const notice = add(drill, "p", "", { role: "alert" });
  const card = add(drill, "div", "", { className: "question", hidden: true });
  const turns = {}; // Which variant each question is on, so that none repeats until all are seen.
  let questions = [];
  let queue = [];

  /** Put what was missed first, and what has been answered rightly last. */
  function refill() {
    const rank = ({ id }) => ({ missed: 0, right: 2 })[progress[id]] ?? 1;
    const mixing = chooser.querySelector("fieldset") ? Math.random : () => 0;
    queue = questions.map((each) => [rank(each) + mixing() / 2, each]).sort((a, b) => a[0] - b[0]).map(([, each]) => each);
  }

  function next() {
    if (!queue.length) refill();
    ask(queue.shift());
  }

  function ask(question) {
    turns[question.id] = (turns[question.id] ?? Math.floor(Math.random() * question.variants.length)) + 1;
    const variant = question.variants[turns[question.id] % question.variants.length];
    card.replaceChildren();
    card.hidden = false;
    const heading = add(card, "h3", "", { tabIndex: -1, textContent: question.title });
    if (progress[question.id] === "missed") add(card, "p", "You missed this one before.", { className: "note" });
    add(card, "div", variant.ask, { className: "ask" });
    if (variant.picture) add(card, "img", "", { src: variant.picture, alt: variant.alt });
    const form = add(card, "form");
    const judge = variant.options ? offerOptions(form, variant) : offerBox(form, variant);
    const buttons = add(form, "div", "", { className: "buttons" });
    const feedback = add(card, "div", "", { className: "feedback", role: "status" });
    const onward = add(card, "div", "", { className: "buttons" });
    const tally = add(card, "p", "", { className: "note" });

    let settled = false; // Only the first try at a variant counts.
    function say(html, outcome) {
      feedback.innerHTML = html;
      feedback.dataset.outcome = outcome ?? "";
      if (outcome && !settled) {
        settled = true;
        remember({ [question.id]: outcome });
        if (outcome === "missed" && !queue.includes(question)) queue.splice(2, 0, question);
      }
      const right = questions.filter(({ id }) => progress[id] === "right").length;
      tally.textContent = `${right} of ${questions.length} right at your last try.`;
      typeset(card);
      if (html) feedback.scrollIntoView({ block: "nearest" });
    }

    const button = (parent, name, onclick) => add(parent, "button", name, { type: "button", onclick });
    add(buttons, "button", "Check");
    button(buttons, "Hint", () => say(`<b>Hint.</b> ${variant.hint}`));
    button(buttons, variant.options ? "Show the answer" : "Show the working", () => say(solution(variant), "missed"));
    if (question.variants.length > 1) button(onward, "New numbers", () => ask(question));
    button(onward, "Next question", next);
    form.onsubmit = (event) => {
      event.preventDefault();
      say(...judge());
    };
    say("");
    heading.focus({ preventScroll: true });
    card.scrollIntoView({ block: card.offsetHeight < 0.8 * innerHeight ? "nearest" : "start" });
  }

  function solution({ options, working }) {
    if (!options) return `<ol>${working.map((step) => `<li>${step}</li>`).join("")}</ol>`;
    const [text, why] = options.find(([, , right]) => right);
    return `<p><b>The answer:</b> ${text}</p>${why}`;
  }

  /** Each of these two adds its fields, and returns a function that gives [feedback, outcome]. */
  function offerOptions(form, { options }) {
    const group = add(form, "div", "", { role: "radiogroup", ariaLabel: "Options" });
    options.forEach(([text], place) => add(group, "label", `<input type="radio" name="option" value="${place}"><span>${text}</span>`));
    return () => {
      if (!form.option.value) return ["Choose an option first."];
      const [, why, right] = options[form.option.value];
      return right ? [`<b>Right.</b> ${why}`, "right"] : [`<b>Not right.</b> ${why}`, "missed"];
    };
  }

  function offerBox(form, { answer, tolerance, precision, mistakes }) {
    // No numeric keypad is asked for: on some phones it lacks the minus sign and the stroke.
    const box = add(add(form, "label", `${precision} `, { className: "box" }), "input", "", { autocomplete: "off", spellcheck: false });
    return () => {
      const { value, problem } = readNumber(box.value);
      if (problem) return [add(document.createElement("div"), "p", "", { textContent: problem }).innerHTML];
      const near = (target, room = tolerance) => Math.abs(value - target) <= room * 1.000001;
      if (near(answer)) return ["<b>Right.</b>", "right"];
      const known = mistakes.find(([wrong]) => near(wrong));
      const guess = near(answer, 10 * tolerance) ? "It is close, so check your rounding." : "Try again, or ask for the hint.";
      return [`<b>Not right.</b> ${known?.[1] ?? guess}`, "missed"];
    };
  }

  async function start(event) {
    event?.preventDefault();
    const chapters = new FormData(chooser).getAll("chapter");
    notice.textContent = chapters.length ? "Loading the questions…" : "Tick at least one chapter.";
    if (!chapters.length) return;
    try {
      window.MathJax ??= { startup: { typeset: false }, options: { enableMenu: false } };
      await Promise.all([MathJax.version ? null : load("_static/mathjax/tex-chtml-full.js"), ...chapters.map((k) => load(`questions/${k}.js`))]);
      await MathJax.startup.promise;
    } catch {
      notice.textContent = "The questions did not load. Check your connection, and try again.";
      return;
    }
    questions = chapters.flatMap((number) => questionBank[number]);
    notice.textContent = questions.length ? "" : "There are no questions on this yet.";
    if (!questions.length) return;
    chooser.hidden = !chooser.querySelector("fieldset");
    remember();
    refill();
    next();
  }

  chooser.onsubmit = start;
  start();
})();
