// Drawing: the page is described anew at each change, and its elements are changed in place to
// match. So a click or the focus is never lost to a redraw, and a string is always text.

export const $ = (id) => document.getElementById(id);

/** `h("button.primary", { onclick }, "Save")`. Give a `key` to whatever stands for a line or pattern. */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { key, is = {}, ...rest } = properties ?? {};
  const className = [...classes, ...Object.keys(is).filter((name) => is[name])].join(" ");
  return { tag, key, properties: { ...rest, className }, children };
}

const drawn = new WeakMap();

export function fill(parent, ...children) {
  // An absent child keeps its place in the count, so that its siblings keep their elements.
  const wanted = children.flat(Infinity).flatMap((child, at) => {
    if (!child) return [];
    return [{ child, name: child.key === undefined ? `${child.tag} at ${at}` : `${child.tag} for ${child.key}` }];
  });
  const names = new Set(wanted.map(({ name }) => name)), kept = new Map();
  for (const node of [...parent.childNodes]) {
    const name = drawn.get(node)?.name;
    if (names.has(name) && !kept.has(name)) kept.set(name, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const { child, name } of wanted) {
    const node = kept.get(name) ?? (child.tag ? document.createElement(child.tag) : document.createTextNode(""));
    kept.delete(name);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (child.tag) update(node, child, drawn.get(node)?.properties ?? {});
    else if (node.data !== child) node.data = child;
    drawn.set(node, { name, properties: child.properties });
  }
}

function update(node, { properties, children }, earlier) {
  fill(node, children);
  for (const name of Object.keys({ ...earlier, ...properties })) {
    const value = properties[name] ?? "";
    const isLive = name === "value" || name === "checked"; // the user changes these too
    if (name === "style") node.style.cssText = value;
    else if (!(name in earlier) || (isLive ? node[name] : earlier[name]) !== value) node[name] = value;
  }
}

/** A button that leaves the focus where it is, and that a double click presses once. */
export function button(selector, properties, ...children) {
  const onclick = (event) => {
    event.stopPropagation();
    if (event.detail < 2 || properties.repeats) properties.onclick(event);
  };
  const onmousedown = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  return h(selector ? `button.${selector}` : "button", { ...properties, onclick, onmousedown }, children);
}
