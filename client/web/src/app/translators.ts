// Keeps the page alive under a page translator.
//
// A translator replaces text nodes with its own, and Preact would go on updating those that are no
// longer shown. So all text is set through an element's `textContent`, which replaces whatever is
// in there. The translator then sees new text, and translates that too.
import { h, options, toChildArray, type ComponentChildren } from "preact";

/** Text beside other children gets an element of its own, which no style sheet knows. */
function wrapped(child: ComponentChildren): ComponentChildren {
  return typeof child === "string" && child.trim() ? h("kono-text", null, child) : child;
}

export function outlastTranslators(): void {
  const next = options.vnode?.bind(options);
  options.vnode = (vnode) => {
    const props: { children?: ComponentChildren; textContent?: string } = vnode.props;
    // Preact sets no properties on SVG elements, and translators leave those alone.
    const isHtml = typeof vnode.type === "string" && vnode.type !== "text";
    const parts = isHtml ? toChildArray(props.children) : [];
    if (parts.some((part) => typeof part === "object")) {
      if (Array.isArray(props.children)) props.children = props.children.map(wrapped);
    } else if (parts.length > 0) {
      props.textContent = (parts as (string | number)[]).join("");
      props.children = undefined;
    }
    next?.(vnode);
  };
}
