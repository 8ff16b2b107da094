// An entry's arrow leads back to the citation that the reader came from, and puts the focus there.
const targetOf = (link) => document.getElementById(link.getAttribute("href").slice(1));

function focusReturnedTo() {
  const citation = document.querySelector(".citation:target");
  if (!citation) return;
  focusCitation(citation);
  hide();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.defaultPrevented) return;
  const origin = link.closest(".citation, [role='doc-noteref']");
  if (origin) targetOf(link)?.querySelector(".citation-backlinks a")?.setAttribute("href", `#${origin.id}`);
  else if (link.hash === location.hash) setTimeout(focusReturnedTo); // then the address will not change
});
addEventListener("hashchange", focusReturnedTo);
