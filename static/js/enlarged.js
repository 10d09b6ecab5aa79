// An enlarged picture. A tap zooms in on that spot, scrolling pans, and another tap shows all of the picture again.
(() => {
  const dialog = document.getElementById("dialog");
  const frame = dialog.querySelector(".enlarged");
  if (!frame) return;
  const picture = frame.firstElementChild;
  const button = document.getElementById("zoom");
  const ZOOM = 3;

  // The point is measured from the middle of the frame, which is also the middle of the whole picture.
  function toggleZoom(x, y) {
    const { naturalWidth, naturalHeight } = picture;
    if (!naturalWidth) return;
    const wholeWidth = Math.min(frame.clientWidth, (frame.clientHeight * naturalWidth) / naturalHeight);
    const isZoomed = frame.classList.toggle("is-zoomed");
    picture.style.width = isZoomed ? `${wholeWidth * ZOOM}px` : "";
    button.textContent = isZoomed ? "Zoom out" : "Zoom in";
    frame.scrollTo(
      (frame.scrollWidth - frame.clientWidth) / 2 + x * ZOOM,
      (frame.scrollHeight - frame.clientHeight) / 2 + y * ZOOM,
    );
  }
  button.addEventListener("click", () => toggleZoom(0, 0));
  picture.addEventListener("click", ({ clientX, clientY }) => {
    const { left, top, width, height } = frame.getBoundingClientRect();
    toggleZoom(clientX - left - width / 2, clientY - top - height / 2);
  });

  // The picture fills the screen like a page, so it has a step in the history, and Back closes it.
  if (!history.state?.isEnlarged) history.pushState({ isEnlarged: true }, "");
  addEventListener("popstate", () => frame.isConnected && dialog.close(), { once: true });
  dialog.addEventListener("close", () => history.state?.isEnlarged && history.back(), { once: true });

  // A picture that is taken back leaves the page, and must not stay open over it.
  function closeIfGone() {
    if (frame.isConnected && document.querySelector(`.thumbnail[href="${picture.getAttribute("src")}"]`)) return;
    watcher.disconnect();
    if (!frame.isConnected) return;
    dialog.close();
    dialog.replaceChildren();
  }
  const watcher = new MutationObserver(closeIfGone);
  watcher.observe(document.body, { childList: true, subtree: true });
  closeIfGone();
})();
