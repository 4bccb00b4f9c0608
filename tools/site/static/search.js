// Ranks the sections that tools/site/search.py lists in `book`, by BM25 and by the glossary.

const COMMON = new Set("a an and are as at be by can do does for from how i in is it my of on or the to use vs what when which with".split(" "));

/** Reduce a word, so that its spellings and its endings all come to the same. */
function stem(word) {
  return word
    .replace(/([iy])z(?=e|ing|ation)/, "$1s")
    .replace(/^center/, "centre")
    .replace(/(?<=\w{3})our/, "or")
    .replace(/^matrices$/, "matrix")
    .replace(/(?<=\w{2})ies$/, "y")
    .replace(/(?<=\w{2}[^su])s$/, "")
    .replace(/(?<=\w{3})(ation|ing|ed|ity)$/, "")
    .replace(/(?<=\w{3})(at)?e?$/, "")
    .replace(/(\w)\1$/, "$1");
}

function words(text) {
  const plain = text.normalize("NFKD").toLowerCase().replace(/\p{M}|['’]s?\b/gu, "");
  const joined = plain.replace(/\br[ -]?(?:squared?|\^?2)\b/g, "r2").replace(/\bq[-– ]q\b/g, "qq");
  return (joined.match(/[\p{L}\d]+/gu) ?? []).filter((word) => !COMMON.has(word)).map(stem);
}

const phrase = (text) => ` ${words(text).join(" ")} `;
const sections = Object.entries(book.pages).flatMap(([page, own]) =>
  own
    .filter((section) => section.text)
    .map((section) => ({ ...section, page, chapter: own[0].title, isOpening: section === own[0], terms: [] })),
);

// A glossary entry lends its term, and its other names, to the sections that it leads to.
for (const entry of sections.filter((section) => section.leads_to)) {
  const others = entry.text.match(/Also called ([^.]*)\./)?.[1].split(/,? or |, /) ?? [];
  entry.terms = [entry.title, ...others].map(phrase);
  for (const section of sections) {
    const addresses = [`${section.page}#${section.slug}`, section.isOpening && `${section.page}#`];
    if (!section.leads_to && entry.leads_to.some((link) => addresses.includes(link))) section.terms.push(...entry.terms);
  }
}
for (const section of sections) {
  section.heading = phrase(section.title);
  section.body = phrase(section.text);
  section.topic = phrase(section.chapter);
}

/** Prefer a section that teaches a thing to one that sums it up, practises it or lists it. */
function standing({ page, title }) {
  if (/glossary|lecture-map|notation|corrections|index|schedule/.test(page)) return 0.4;
  return /^(Exercise|Summary|Test yourself)/.test(title) ? 0.55 : 1;
}

function ranked(query) {
  const count = (text, part) => text.split(` ${part} `).length - 1;
  const asked = [...new Set(words(query))];
  const whole = phrase(query);
  const usualLength = sections.reduce((total, { body }) => total + body.length, 0) / sections.length;
  const rarities = asked.map((word) => {
    const having = sections.filter(({ body, heading }) => count(body + heading, word)).length;
    return Math.log(1 + sections.length / (having + 1));
  });
  const best = rarities.reduce((total, rarity) => total + rarity, 0);

  function score(section) {
    const { heading, body, topic, terms } = section;
    const damping = 1.2 * (0.5 + (0.5 * body.length) / usualLength);
    let [total, covered] = [0, 0];
    asked.forEach((word, k) => {
      const times = count(body, word);
      const named = count(heading, word) || count(terms.join(""), word);
      total += rarities[k] * (times / (times + damping) + (named ? 0.6 : 0) + (count(topic, word) ? 0.2 : 0));
      if (times || named) covered += rarities[k];
    });
    if (terms.includes(whole)) total += 1.5 * best;
    else if (terms.some((term) => whole.includes(term))) total += 0.3 * best;
    if (asked.length > 1 && (heading + body).includes(whole)) total += 0.4 * best;
    // A query that spells out a heading of several words means that section, whatever else it holds.
    if (heading.trim().includes(" ") && whole.includes(heading)) [total, covered] = [total + 0.4 * best, best];
    return total * (covered / best) ** 2 * standing(section);
  }
  const scored = sections.map((section) => [score(section), section]).filter(([points]) => points > 0);
  return scored.sort((a, b) => b[0] - a[0]).map(([, section]) => section);
}

/** Find "12.8", "(12.8)", "eq. 12.8", "Fig 6.4", "exercise 2.3" or "chapter 7". */
function numbered(query) {
  const chapter = query.match(/^ch(?:apter|\.)? ?(\d+)$/i)?.[1];
  if (chapter) return sections.filter((section) => section.isOpening && section.title.startsWith(`${chapter}. `));
  const [, kind, number] = query.toLowerCase().match(/^(eq|ex|fig|)[a-z]*?\.? ?\(?((?:\d+|[a-z])\.\d+)\)?$/) ?? [];
  return ["equation", "figure", "exercise"].flatMap((name) => {
    const [page, anchor, within] = (name.startsWith(kind) && book.labels[`${name} ${number}`]) || [];
    const section = sections.find((each) => each.page === page && each.anchor === within);
    if (!section) return [];
    const label = `${name[0].toUpperCase()}${name.slice(1)} ${number.toUpperCase()}`;
    return [{ ...section, anchor, title: name === "exercise" ? section.title : `${label}, in “${section.title}”` }];
  });
}

function add(parent, tag, textContent = "", properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent, ...properties }));
}

/** Show a result, with the run of its words that holds most of those asked for. */
function show(list, section, query) {
  const asked = words(query);
  const pieces = section.text.split(" ");
  const hits = pieces.map((piece) => words(piece).filter((word) => asked.includes(word)));
  const worth = (start) => new Set(hits.slice(start, start + 24).flat()).size;
  const first = hits.reduce((best, own, start) => (own.length && (best < 0 || worth(start) > worth(best)) ? start : best), -1);
  const start = Math.max(0, first - 10);

  const marked = new Set(pieces.filter((_, k) => hits[k].length).map((piece) => piece.replace(/^\P{L}+|[^\p{L}\d]+$/gu, "")));
  const highlight = marked.size ? `?${new URLSearchParams({ mark: [...marked].slice(0, 8).join(" ") })}` : "";
  const item = add(list, "li");
  add(item, "a", section.title, { href: `${section.page}.html${highlight}#${section.anchor}` });
  if (section.chapter !== section.title) add(item, "small", section.chapter);
  const excerpt = add(item, "p", start ? "… " : "");
  for (let k = start; k < Math.min(start + 36, pieces.length); k++) {
    if (hits[k].length) add(excerpt, "mark", pieces[k]);
    excerpt.append(hits[k].length ? " " : `${pieces[k]} `);
  }
  if (start + 36 < pieces.length) excerpt.append("…");
}

function search(typed) {
  const query = typed.trim().slice(0, 200);
  const exact = numbered(query);
  const found = (exact.length ? exact : ranked(query)).slice(0, 15);
  const list = document.querySelector("#search-results ol");
  list.replaceChildren();
  for (const section of found) show(list, section, exact.length ? "" : query);
  const outcome = found.length ? `The best places for “${query}”:` : `Nothing matches “${query}”. Try fewer words, or the glossary.`;
  document.querySelector("#search-results [role=status]").textContent = query ? outcome : "";
}

const box = document.querySelector(".bd-search-container input");
box.value = new URLSearchParams(location.search).get("q") ?? "";
search(box.value);
if (!box.value) box.focus();
