// Saves each form when it is left, and never shows as saved what the server hasn't taken.
const address = location.pathname.replace("/work/", "/marks/");
const forms = [...document.querySelectorAll("form")];
const boxes = ["points", "extra", "comment"];
const alertBox = document.getElementById("alert");
const STOPPED = "The formgrader has stopped. Run make formgrader again.";
const versions = new Map();
const unsaved = new Set();
let requests = Promise.resolve(); // one at a time, so that replies can't cross

const typed = (form) => Object.fromEntries(boxes.map((box) => [box, form[box].value]));

function warn(text) {
  alertBox.textContent = text;
  alertBox.hidden = !text;
}

function report(form, text, isFault) {
  form.querySelector("output").textContent = text;
  form.classList.toggle("refused", isFault);
}

function show(state) {
  document.getElementById("total").textContent = state.total;
  warn("");
  for (const form of forms) {
    const now = state.forms[form.dataset.name];
    if (now?.work !== initial.forms[form.dataset.name].work) {
      warn("This work has been marked again. Reload the page.");
    } else if (!unsaved.has(form) && versions.get(form) !== now.version) {
      versions.set(form, now.version);
      for (const box of boxes) form[box].value = now[box] ?? "";
      form.querySelector(".outdated").hidden = !now.outdated;
      form.classList.toggle("undecided", now.waiting);
    }
  }
}

async function save(form) {
  if (!unsaved.has(form)) return;
  const { name } = form.dataset;
  const sent = typed(form);
  const body = { ...sent, name, work: initial.forms[name].work, version: versions.get(form) };
  try {
    const reply = await fetch(address, { method: "PUT", body: JSON.stringify(body) });
    const state = await reply.json();
    if (!reply.ok) return report(form, `Not saved. ${state.refusal}`, true);
    if (boxes.every((box) => form[box].value === sent[box])) {
      unsaved.delete(form);
      versions.delete(form);
      report(form, "Saved", false);
    } else {
      versions.set(form, state.forms[name].version); // more was typed meanwhile
    }
    show(state);
  } catch {
    report(form, `Not saved. ${STOPPED}`, true);
  }
}

async function refresh() {
  try {
    show(await (await fetch(address)).json());
  } catch {
    warn(STOPPED);
  }
}

const queue = (task) => (requests = requests.then(task));

for (const form of forms) {
  form.addEventListener("input", () => {
    unsaved.add(form);
    report(form, "Not saved yet", false);
  });
  form.addEventListener("focusout", () => queue(() => save(form)));
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) queue(() => save(form));
  });
  form.querySelector("button").addEventListener("click", () => {
    unsaved.add(form);
    queue(() => save(form));
  });
}
for (const link of document.querySelectorAll("nav a, form a")) {
  link.addEventListener("click", (event) => {
    if (!unsaved.size) return;
    event.preventDefault();
    queue(() => location.assign(link.href));
  });
}
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
addEventListener("focus", () => queue(refresh));
addEventListener("load", () => {
  const question = document.getElementById(location.hash.slice(1));
  question?.scrollIntoView();
  question?.querySelector("input").focus({ preventScroll: true });
});
setInterval(() => document.hidden || queue(refresh), 2000);
show(initial);
