// The contents mark the section that is being read, and keep that mark in view.
const sidebar = document.querySelector(".sidebar");
const entries = sidebar ? [...sidebar.querySelectorAll("a")] : [];
const headings = entries.map(targetOf);
let current = null, chosenAt = null;

function markEntry(entry) {
  if (entry === current) return;
  current?.removeAttribute("aria-current");
  current = entry;
  entry?.setAttribute("aria-current", "location");
  document.querySelector(".current-section").textContent = entry?.textContent ?? "";
  revealEntry();
}

function revealEntry() {
  if (!current) return;
  const top = current.offsetTop - sidebar.scrollTop, edge = sidebar.clientHeight / 6;
  if (top < edge || top > sidebar.clientHeight - edge) sidebar.scrollTop += top - sidebar.clientHeight / 2;
}

function markSectionInView() {
  if (scrollY === chosenAt) return;
  chosenAt = null;
  const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  const line = isAtEnd ? innerHeight : innerHeight / 5;
  markEntry(entries[headings.findLastIndex((heading) => heading?.getBoundingClientRect().top < line)]);
}

// A chosen section stays marked until the reader scrolls, though a short one has the next heading right below it.
function markChosenSection() {
  const entry = entries.find((link) => link.hash === location.hash);
  if (!entry) return markSectionInView();
  chosenAt = scrollY;
  markEntry(entry);
}

if (sidebar) {
  addEventListener("scroll", markSectionInView);
  addEventListener("hashchange", markChosenSection);
  addEventListener("load", markSectionInView);
  sidebar.addEventListener("toggle", revealEntry);
  sidebar.addEventListener("click", ({ target }) => {
    if (!target.closest("a")) return;
    sidebar.togglePopover?.(false);
    setTimeout(markChosenSection); // the address does not change if the entry is chosen again
  });
}
