// The card of a citation: its sources, and the evidence for that very passage.
const LINGER_MS = 300, MOST_SOURCES = 12;
const card = document.querySelector(".card");
const stored = document.querySelector(".cards").content;
const sections = new Map([...stored.querySelectorAll("section")].map((section) => [+section.dataset.number, section]));
const words = stored.querySelector("button").dataset;
let shown = null, timer = 0, isPinned = false, isFirstTap = false;

const citationAt = (element) => element.closest?.("[data-sources]");

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

// "1-3 7" is 1, 2, 3 and 7.
function numbersOf(citation) {
  return citation.dataset.sources.split(" ").flatMap((range) => {
    const [first, last = first] = range.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, step) => first + step);
  });
}

function markFigures(quote, spans) {
  const characters = [...quote.textContent]; // the offsets count characters, not UTF-16 units
  const between = (start, end) => characters.slice(start, end).join("");
  let done = 0;
  quote.replaceChildren();
  for (const [start, end] of spans) {
    quote.append(between(done, start), element("mark", between(start, end)));
    done = end;
  }
  quote.append(between(done));
}

// A reference is [a source's number, the index of a quote in its section, 1 if it shows at once, ...its figures].
function sectionFor(number, references) {
  const section = sections.get(number).cloneNode(false);
  const [title, facts, ...quotes] = sections.get(number).children;
  section.append(title.cloneNode(true), facts.cloneNode(true));
  const fold = element("details", "");
  for (const [, index, opens, ...spans] of references.filter(([source]) => source === number)) {
    const quote = quotes[index].cloneNode(true);
    markFigures(quote.lastChild, spans);
    (opens ? section : fold).append(quote);
  }
  if (fold.children.length) {
    fold.prepend(element("summary", words.more.replace("{}", fold.children.length)));
    section.append(fold);
  }
  return section;
}

function show(citation) {
  clearTimeout(timer);
  if (citation === shown) return;
  shown = citation;
  isPinned = false;
  const numbers = numbersOf(citation), references = JSON.parse(citation.dataset.passage ?? "[]");
  const beyond = numbers.splice(MOST_SOURCES).length;
  card.replaceChildren(stored.querySelector("button").cloneNode(true), ...numbers.map((n) => sectionFor(n, references)));
  if (beyond) card.append(element("section", words.moreSources.replace("{}", beyond)));
  card.ariaLabel = citation.textContent;
  card.hidden = false;
  card.scrollTop = 0;
  place(card, citation);
}

function hide() {
  clearTimeout(timer);
  shown = null;
  card.hidden = true;
}

function later(action, delay) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

// A mouse. It may cross other citations on its way to the card.
document.addEventListener("pointerover", ({ target, pointerType }) => {
  const citation = citationAt(target);
  if (pointerType === "touch") return;
  if (card.contains(target) || (citation && citation === shown)) clearTimeout(timer);
  else if (citation && shown) later(() => show(citation), LINGER_MS / 3);
  else if (citation) show(citation);
});
document.addEventListener("pointerout", ({ target, pointerType }) => {
  if (pointerType === "touch" || !(citationAt(target) || card.contains(target))) return;
  if (isPinned) clearTimeout(timer);
  else later(hide, LINGER_MS);
});

// A keyboard. A citation in a link's text is no link itself, so the focus is on the link around it.
document.addEventListener("focusin", ({ target }) => {
  const citation = citationAt(target) || (target.matches("a") && target.querySelector("[data-sources]"));
  if (!citation) return;
  target.setAttribute("aria-describedby", card.id);
  show(citation);
});
document.addEventListener("focusout", ({ relatedTarget }) => {
  if (!card.contains(relatedTarget) && !card.matches(":hover")) hide();
});
document.addEventListener("keydown", (event) => {
  if (!shown) return;
  if (event.key === "Escape") {
    if (card.contains(document.activeElement)) focusCitation(shown);
    hide();
  } else if (event.key === "ArrowDown" && document.activeElement.hasAttribute("aria-describedby")) {
    event.preventDefault();
    card.focus();
  }
});

function focusCitation(citation) {
  (citation.querySelector("a") ?? citation.closest("a"))?.focus({ preventScroll: true });
}

// A finger cannot hover: its first tap shows the card, and its second follows the link.
document.addEventListener("pointerdown", ({ target, pointerType }) => {
  isFirstTap = pointerType === "touch" && citationAt(target) !== shown;
});
document.addEventListener("click", (event) => {
  const citation = citationAt(event.target);
  if (isFirstTap && citation) {
    event.preventDefault();
    show(citation);
    makeRoomBelow(card, citation);
    place(card, citation);
  } else if (card.contains(event.target) && !event.target.matches(".card-close")) {
    isPinned = true; // unfolding may move the card from under the pointer
  } else {
    hide();
  }
  isFirstTap = false;
});

const follow = () => shown && place(card, shown);
document.addEventListener("scroll", ({ target }) => target !== card && follow(), true);
card.addEventListener("toggle", follow, true);
addEventListener("resize", follow);
