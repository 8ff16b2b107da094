"use strict";
(() => {
  const GAP = 6, MARGIN = 8, TALLEST = 440, LINGER_MS = 200;
  const card = document.querySelector(".card");
  const cards = [...document.querySelector(".cards").content.children];
  let shown = null, timer = 0, isFirstTap = false;

  function place() {
    const { clientWidth: width, clientHeight: height } = document.documentElement;
    const box = shown.getBoundingClientRect();
    card.style.visibility = box.bottom < 0 || box.top > height ? "hidden" : "";
    const above = box.top - GAP - MARGIN, below = height - box.bottom - GAP - MARGIN;
    const isBelow = below >= Math.min(card.scrollHeight, TALLEST) || below >= above;
    card.style.maxHeight = `${Math.min(isBelow ? below : above, TALLEST)}px`;
    card.style.top = `${isBelow ? box.bottom + GAP : box.top - GAP - card.offsetHeight}px`;
    card.style.left = `${Math.max(MARGIN, Math.min(box.left - 32, width - card.offsetWidth - MARGIN))}px`;
  }

  function show(citation) {
    clearTimeout(timer);
    if (citation === shown) return;
    shown = citation;
    card.replaceChildren(...citation.dataset.sources.split(" ").map((number) => cards[number - 1].cloneNode(true)));
    card.hidden = false;
    card.scrollTop = 0;
    place();
  }

  function hide() {
    clearTimeout(timer);
    shown = null;
    card.hidden = true;
  }

  const citationAt = (element) => element.closest?.("[data-sources]");

  document.addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType !== "touch" && citationAt(target)) show(citationAt(target));
    else if (card.contains(target)) clearTimeout(timer);
  });
  document.addEventListener("pointerout", ({ target, pointerType }) => {
    if (pointerType === "touch" || !shown || !(shown.contains(target) || card.contains(target))) return;
    clearTimeout(timer);
    timer = setTimeout(hide, LINGER_MS); // long enough to move onto the card
  });
  document.addEventListener("focusin", ({ target }) => {
    // A citation in a link's text is no link itself, so the focus is on the link around it.
    const citation = citationAt(target) || (target.matches("a") && target.querySelector("[data-sources]"));
    if (!citation) return;
    target.setAttribute("aria-describedby", card.id);
    show(citation);
  });
  document.addEventListener("focusout", () => card.matches(":hover") || hide());
  document.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 60, ArrowUp: -60 }[event.key];
    if (event.key === "Escape") hide();
    else if (shown && step && card.scrollHeight > card.clientHeight) {
      card.scrollTop += step;
      event.preventDefault();
    }
  });

  // A finger cannot hover: its first tap shows the card, and its second follows the link.
  document.addEventListener("pointerdown", ({ target, pointerType }) => {
    isFirstTap = pointerType === "touch" && citationAt(target) !== shown;
  });
  document.addEventListener("click", (event) => {
    if (isFirstTap && citationAt(event.target)) {
      event.preventDefault();
      show(citationAt(event.target));
    } else if (!card.contains(event.target)) hide();
    isFirstTap = false;
  });
  document.addEventListener("scroll", ({ target }) => shown && target !== card && place(), true);
  addEventListener("resize", () => shown && place());

  addEventListener("beforeprint", () => {
    const closed = document.querySelectorAll("main details:not([open])");
    closed.forEach((details) => (details.open = true));
    addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)), { once: true });
  });

  const contents = document.querySelector(".sidebar details");
  if (!contents) return;
  const wide = matchMedia("(min-width: 64rem)");
  (wide.onchange = () => (contents.open = wide.matches))();

  const links = [...contents.querySelectorAll("a")];
  const headings = links.map((link) => document.getElementById(link.getAttribute("href").slice(1)));
  let current = null;
  addEventListener("scroll", () => {
    const link = links[headings.findLastIndex((heading) => heading?.getBoundingClientRect().top < innerHeight / 4)];
    current?.removeAttribute("aria-current");
    (current = link)?.setAttribute("aria-current", "location");
  });
})();
