// Measuring tables and formulas, for the stylesheets.
const MOST_EMS_UPRIGHT = 70; // past this, a table would print smaller than 7 pt, and its page is turned
const tables = [...document.querySelectorAll(".table-scroll > table")];

// Read all, then write all: to alternate would lay the page out once for each table.
function markTablesThatFit() {
  const fit = tables.map((table) => table.offsetWidth <= table.parentElement.clientWidth + 1);
  tables.forEach((table, index) => table.parentElement.classList.toggle("fits", fit[index]));
}

function noteWidthsInEms() {
  tables.forEach((table) => table.classList.add("squeezed"));
  const things = [...tables, ...document.querySelectorAll(".long-piece")];
  const ems = things.map((thing) => thing.scrollWidth / parseFloat(getComputedStyle(thing).fontSize));
  things.forEach((thing, index) => thing.style.setProperty("--ems", ems[index] || 1));
  tables.forEach((table, index) => {
    table.classList.remove("squeezed");
    table.classList.toggle("turned", ems[index] > MOST_EMS_UPRIGHT);
  });
}

markTablesThatFit();
addEventListener("resize", markTablesThatFit);
document.querySelector("main").addEventListener("toggle", markTablesThatFit, true);

addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("main details:not([open])");
  closed.forEach((details) => (details.open = true));
  addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)), { once: true });
  noteWidthsInEms();
});
