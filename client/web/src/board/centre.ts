// Keeps the current item of a list that scrolls in view.
import { useEffect, useRef } from "preact/hooks";

/**
 * Gives the ref for a positioned list, whose child at `index` it centres. `contents` must change
 * whenever items are added or change their size.
 */
export function useCentred<List extends HTMLElement>(index: number, contents: string | number) {
  const list = useRef<List>(null);
  useEffect(() => {
    const box = list.current;
    const item = box?.children[index];
    if (!box || !(item instanceof HTMLElement)) return undefined;
    // An observer is called once at the start too. Unlike scrollIntoView, this leaves the page still.
    const resizes = new ResizeObserver(() =>
      box.scrollTo(
        item.offsetLeft - (box.clientWidth - item.offsetWidth) / 2,
        item.offsetTop - (box.clientHeight - item.offsetHeight) / 2,
      ),
    );
    resizes.observe(box);
    return () => resizes.disconnect();
  }, [index, contents]);
  return list;
}
