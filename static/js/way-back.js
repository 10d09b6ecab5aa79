// When an ask has brought a player to the table (see asks.js), the top bar leads back to the page that they left.
(() => {
  const fragment = location.hash;
  const left = new URLSearchParams(fragment.slice(1));
  if (!left.get("back")?.startsWith(location.pathname)) return;

  const link = document.querySelector(".brand");
  link.href = left.get("back");
  link.firstElementChild.textContent = `← ${left.get("to")}`;
  link.setAttribute("aria-label", `Back to ${left.get("to")}`);

  // Return to the very page, with its text and scroll position, where it still exists. Otherwise follow the link.
  link.addEventListener("click", (event) => {
    if (left.has("behind") && window.opener && !opener.closed) close();
    else if (!left.has("behind") && location.hash === fragment && history.length > 1) history.back();
    else return;
    event.preventDefault();
  });
})();
