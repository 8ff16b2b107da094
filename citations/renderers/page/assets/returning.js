// An entry's arrow leads back to the citation that the reader came from, and puts the focus there.
const targetOf = (link) => document.getElementById(link.getAttribute("href").slice(1));

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.defaultPrevented) return;
  const origin = link.closest(".citation, [role='doc-noteref']");
  if (origin) {
    targetOf(link)?.querySelector(".citation-backlinks a")?.setAttribute("href", `#${origin.id}`);
  } else if (link.closest(".citation-backlinks") && targetOf(link)) {
    // Following a link takes the focus away, so wait until that is done.
    setTimeout(() => {
      focusCitation(targetOf(link));
      hide();
    });
  }
});
