// What is wrong with a screen as it stands.
import axe from "axe-core";

export async function accessibilityFaults(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ preload: false, resultTypes: ["violations"] }),
  );
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

export async function layoutFaults(page, mustFit) {
  const size = await page
    .locator("html")
    .evaluate(({ scrollWidth, scrollHeight }) => ({ scrollWidth, scrollHeight }));
  const { width, height } = page.viewportSize();
  return [
    size.scrollWidth > width && `is ${size.scrollWidth} px wide`,
    mustFit && size.scrollHeight > height && `is ${size.scrollHeight} px tall`,
  ].filter(Boolean);
}

/** Runs in the page. Names each word of a game or a review that is broken, clipped or covered. */
export function wordFaults() {
  const SLACK = 1.5;
  const overlap = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
  const boxOf = (element) => element.getBoundingClientRect();
  const faults = [];

  /** Each is a word, or a mark that no word may lie on. */
  const parts = [...document.querySelectorAll(".progress, .points, .deadline, .toast p")].map(
    (element) => ({ name: element.className || "toast", element, box: boxOf(element) }),
  );
  const texts = document.createTreeWalker(document.querySelector(".stage"), NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode());) {
    const element = node.parentElement;
    // These scroll or end in an ellipsis on purpose, but the current move must be in view.
    const isExempt = element.closest(".unseen, svg, bdi, .chat, ol, .turning-points");
    if (isExempt && !element.closest("ol [aria-current=true]")) continue;
    for (const { 0: name, index } of node.data.matchAll(/[\p{L}\p{N}]+/gu)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + name.length);
      const [box, ...rest] = range.getClientRects();
      if (rest.some(({ top }) => top > box.top + box.height / 2)) faults.push(`${name} is broken`);
      if (box) parts.push({ name, element, box });
    }
  }

  function isClipped({ element, box }) {
    if (box.left < 0 || box.right > innerWidth) return true;
    for (let frame = element; frame; frame = frame.parentElement) {
      if (getComputedStyle(frame).overflow === "visible") continue;
      // A review has more than a low panel can hold, and is scrolled for the rest.
      const scrolls = frame.matches(".stage:not(.fitted) .panel") && !element.closest("ol, h2");
      if (overlap(box, boxOf(frame), "left", "right") < box.width - SLACK) return true;
      if (!scrolls && overlap(box, boxOf(frame), "top", "bottom") < box.height - SLACK) return true;
    }
    return false;
  }

  for (const element of document.querySelectorAll(".header nav a")) {
    if (isClipped({ element, box: boxOf(element) })) faults.push(`${element.text} is clipped`);
  }
  for (const [index, part] of parts.entries()) {
    if (isClipped(part)) faults.push(`${part.name} is clipped`);
    for (const { name, element, box } of parts.slice(0, index)) {
      if (element.contains(part.element) || part.element.contains(element)) continue;
      // The box of a word is taller than its letters, so neighbouring lines overlap a little.
      const isCovered =
        overlap(box, part.box, "left", "right") > SLACK &&
        overlap(box, part.box, "top", "bottom") > Math.min(box.height, part.box.height, 20) / 3;
      if (isCovered) faults.push(`${name} and ${part.name} overlap`);
    }
  }
  return faults;
}
