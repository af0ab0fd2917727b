// Drawing: the page is described anew at each change, and its elements are changed in place to
// match. So a click or the focus is never lost to a redraw, and a string is always text.

export const $ = (id) => document.getElementById(id);

/** `h("button.primary", { onclick }, "Save")`. Give a `key` to whatever stands for a line or pattern. */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { key, is, ...rest } = properties ?? {};
  for (const name in is) if (is[name]) classes.push(name);
  if (classes.length) rest.className = classes.join(" ");
  return { tag, key, properties: rest, children };
}

const drawn = new WeakMap();

/** Nothing else may change the children of `parent`. */
export function fill(parent, ...children) {
  drawn.set(parent, reconciled(parent, children, drawn.get(parent) ?? []));
}

/** `earlier` and the result list the parent's children: each one's name, description and node. */
function reconciled(parent, children, earlier) {
  const wanted = [];
  // An absent child keeps its place in the count, so that its siblings keep their elements.
  children.flat(Infinity).forEach((child, at) => {
    if (child) wanted.push({ child, name: child.key === undefined ? `${child.tag} at ${at}` : `${child.tag} for ${child.key}` });
  });
  const isSame = wanted.length === earlier.length && wanted.every((own, at) => own.name === earlier[at].name);
  const matches = isSame ? earlier : placed(parent, wanted, earlier);
  wanted.forEach((own, at) => {
    const old = matches[at];
    own.node = old.node;
    if (own.child.tag) {
      own.inner = reconciled(own.node, own.child.children, old.inner ?? []);
      update(own.node, own.child.properties, old.child?.properties ?? {});
    } else if (own.child !== old.child) own.node.data = own.child;
  });
  return wanted;
}

function placed(parent, wanted, earlier) {
  const spare = Map.groupBy(earlier, (own) => own.name);
  const created = ({ tag }) => ({ node: tag ? document.createElement(tag) : document.createTextNode("") });
  const matches = wanted.map(({ name, child }) => spare.get(name)?.shift() ?? created(child));
  for (const { node } of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const { node } of matches) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
  return matches;
}

function update(node, properties, earlier) {
  for (const name in earlier) if (!(name in properties)) node[name] = "";
  for (const name in properties) {
    const value = properties[name] ?? "", isLive = name === "value" || name === "checked"; // the user changes these too
    if (!(name in earlier) || (isLive ? node[name] : earlier[name] ?? "") !== value) node[name] = value;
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
