"""Finds controls that a finger would miss. A click by selector reaches them wherever they lie."""

from playwright.sync_api import expect

from tests.real_server import wait_for

LAPTOP_SIZE = {"width": 1366, "height": 800}

_MISPLACED = """root => {
  const CONTROLS = "a[href], button, input, select, textarea, summary, label";
  const CARDS = "article, .panel, .line, li, dialog";
  const describe = (element) => element?.cloneNode().outerHTML.slice(0, 160);
  const isScroller = (element) => /auto|scroll/.test(getComputedStyle(element).overflow);

  // The first line of a link that wraps stands for the link.
  const boxOf = (control) => control.getClientRects()[0];

  function isShown(control) {
    const box = boxOf(control);
    const isVisible = control.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    // The table screen's older cards fade out at its foot, and nobody taps a TV.
    if (control.closest(".screen-rolls")) return false;
    return isVisible && box?.width > 1 && box.height > 1 && !control.matches(":disabled, .shielded");
  }

  function covering(control) {
    const { x, y, width, height } = boxOf(control);
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    const isOwn = control.contains(hit) || hit?.closest("label")?.control === control
      || (hit && hit === control.control);
    return isOwn ? null : describe(hit) ?? "the edge of the screen";
  }

  // What scrolls within a card is inside that card wherever it lies at the moment.
  function cardLeft(control) {
    let card = control.parentElement;
    while (card && !card.matches(CARDS) && !isScroller(card)) card = card.parentElement;
    if (!card || isScroller(card)) return null;
    const inner = boxOf(control), outer = card.getBoundingClientRect();
    const overhangs = [outer.left - inner.left, inner.right - outer.right];
    overhangs.push(outer.top - inner.top, inner.bottom - outer.bottom);
    return Math.max(...overhangs) > 1 ? describe(card) : null;
  }

  const scrolled = [...document.querySelectorAll("*")].map((each) => [each, each.scrollLeft, each.scrollTop]);
  const faults = [...root.querySelectorAll(CONTROLS)].filter(isShown).flatMap((control) => {
    control.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    const cover = covering(control), card = cardLeft(control);
    return [
      cover && `covered: ${describe(control)} by ${cover}`,
      card && `outside its card: ${describe(control)} of ${card}`,
    ].filter(Boolean);
  });
  for (const [each, left, top] of scrolled) each.scrollTo({ left, top, behavior: "instant" });
  return faults;
}"""


_CUT_OFF = """controls => controls.filter((control) => {
  const { left, right, top, bottom, width } = control.getBoundingClientRect();
  if (!width) return false;
  const x = (left + right) / 2, y = (top + bottom) / 2;
  const edges = [[x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y]];
  return !edges.every((point) => control.contains(document.elementFromPoint(...point)));
}).map((control) => control.textContent.trim().replace(/\\s+/g, " "))"""


def cut_off(elements):
    """List the texts of those visible elements that are not whole on the screen as it is scrolled now."""
    return elements.evaluate_all(_CUT_OFF)


def _last_result(page):
    """The newest roll's total, on its line if it has one and otherwise on its card."""
    on_line = page.locator("#last-result .total")
    return on_line if on_line.count() else page.locator("#log .total").first


def expect_whole(page, controls):
    """Wait until the controls and the last result are whole on the screen, with no scrolling."""
    expect(controls.first).to_be_visible()
    expect(page.locator(".shielded")).to_have_count(0)
    wait_for(lambda: not cut_off(_last_result(page)))
    assert cut_off(controls) == []


def scrollers(page):
    """List the classes of the elements that have something to scroll to."""
    return page.evaluate(
        """() => [...document.querySelectorAll("*")].filter((each) => {
          const mayScroll = each.matches("html") || /auto|scroll/.test(getComputedStyle(each).overflowY);
          const excess = Math.max(each.scrollHeight - each.clientHeight, each.scrollWidth - each.clientWidth);
          return mayScroll && excess > 1;
        }).map((each) => each.className || each.localName)"""
    )


def misplaced_controls(root):
    """List the visible controls that are not the element at their own centre, or that leave their card.

    It looks at the page's own size, and at a laptop's.
    """
    page, size = root.page, root.page.viewport_size
    faults = root.evaluate(_MISPLACED)
    page.set_viewport_size(LAPTOP_SIZE)
    faults += [f"on a laptop, {fault}" for fault in root.evaluate(_MISPLACED)]
    page.set_viewport_size(size)
    return faults
