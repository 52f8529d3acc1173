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
