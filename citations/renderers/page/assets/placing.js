// Where a card goes: near its citation, and never over the passage that the reader is checking.
const GAP = 6, MARGIN = 8, WIDEST = 432, NARROWEST = 280, TALLEST = 440;

// The passage runs back to the citation before it, or to the start of its block. A cell counts whole.
function passageBox(citation) {
  const block = citation.closest("td, th") ?? citation.closest("p, li, h1, h2, h3, h4, h5, h6, div, main");
  const { left, right, top } = block.getBoundingClientRect();
  const isCell = block.matches("td, th");
  const start = isCell ? null : previousRun(citation);
  return {
    isCell, left, right,
    top: start ? start.getBoundingClientRect().top : top,
    bottom: citation.getBoundingClientRect().bottom + 2 * GAP,
  };
}

function previousRun(citation) {
  let hasWords = false;
  for (let node = citation.previousSibling; node; node = node.previousSibling) {
    if (!node.matches?.(".citation")) hasWords ||= node.textContent.trim().length > 1;
    else if (hasWords) return node;
  }
  return null;
}

// The free parts of the window around the passage, the best first.
function roomsAround(passage) {
  const { clientWidth, clientHeight } = document.documentElement;
  const view = { left: MARGIN, top: MARGIN, right: clientWidth - MARGIN, bottom: clientHeight - MARGIN };
  const below = { ...view, top: passage.bottom }, above = { ...view, bottom: passage.top - GAP };
  const right = { ...view, left: passage.right + GAP }, left = { ...view, right: passage.left - GAP };
  const sides = [right, left].filter((room) => room.right - room.left >= NARROWEST);
  return passage.isCell ? [...sides, below, above] : [below, above, ...sides];
}

const within = (value, least, most) => Math.max(least, Math.min(value, most));
const heightOf = (room) => room.bottom - room.top;

function place(card, citation) {
  const box = citation.getBoundingClientRect();
  card.style.visibility = box.bottom < 0 || box.top > innerHeight ? "hidden" : "";
  const rooms = roomsAround(passageBox(citation));
  const tallest = rooms.reduce((best, room) => (heightOf(room) > heightOf(best) ? room : best));
  const room = rooms.find((room) => sizeFor(card, room) <= heightOf(room)) ?? tallest;
  sizeFor(card, room);
  card.style.top = `${within(box.top - 24, room.top, room.bottom - card.offsetHeight)}px`;
  card.style.left = `${within(box.left - 32, room.left, room.right - card.offsetWidth)}px`;
}

// Returns the height that the card would like in that room.
function sizeFor(card, room) {
  card.style.width = `${Math.min(WIDEST, room.right - room.left)}px`;
  card.style.maxHeight = `${Math.min(TALLEST, heightOf(room))}px`;
  return Math.min(TALLEST, card.scrollHeight);
}

// A phone has no room at the sides, so the page moves up until the card fits below the passage.
function makeRoomBelow(card, citation) {
  const passage = passageBox(citation);
  const [room] = roomsAround(passage);
  const missing = Math.min(sizeFor(card, room), innerHeight * 0.45) - heightOf(room);
  if (missing > 0) scrollBy(0, missing + 1);
}
