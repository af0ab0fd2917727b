// Drawing. The page is described anew at each change, and its elements are changed in place to
// match. So a click or the focus is never lost to a redraw, and a string is always text, never
// HTML.

/** The element that has this id. */
export function byId(id) {
  return document.getElementById(id);
}

/**
 * The description of an element, as in `h("button.primary", { onclick }, "Save")`.
 *
 * The `properties` are set on the element, except for two. `classes` has further classes, each with
 * whether it applies. `key` identifies the element among its siblings, wherever it moves; give one
 * to whatever stands for a line or a pattern.
 *
 * A child is a description, a string, or an array of children. Anything false or empty is left out,
 * so `isShown && h(...)` describes an element that is not always there.
 */
export function h(selector, properties, ...children) {
  const [tag, ...classNames] = selector.split(".");
  const { key, classes = {}, ...elementProperties } = properties ?? {};
  for (const [name, applies] of Object.entries(classes)) {
    if (applies) classNames.push(name);
  }
  if (classNames.length > 0) elementProperties.className = classNames.join(" ");
  return { tag, key, properties: elementProperties, children };
}

/**
 * As `h`, for a button that leaves the focus where it is. A double click presses it once, unless it
 * has the property `repeats`. `classNames` are joined by dots, and may be empty.
 */
export function button(classNames, properties, ...children) {
  const onclick = (event) => {
    event.stopPropagation();
    const isFirstClick = event.detail < 2;
    if (isFirstClick || properties.repeats) properties.onclick(event);
  };
  const onmousedown = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  const selector = classNames ? `button.${classNames}` : "button";
  return h(selector, { ...properties, onclick, onmousedown }, children);
}

/** Empty space that pushes the rest of a bar to the right. */
export function spacer() {
  return h("span.spacer");
}

/** The name of a key, drawn as a key. */
export function keyCap(name) {
  return h("kbd", null, name);
}

// A drawn child is `{ identity, description, node, children }`, whose children are drawn ones too.
const drawnByParent = new WeakMap();

/** Makes the children of `parent` match these descriptions. Nothing else may change them. */
export function render(parent, ...children) {
  drawnByParent.set(parent, drawChildren(parent, children, drawnByParent.get(parent) ?? []));
}

/** Updates a node's children from those drawn `earlier`, and returns what is now drawn. */
function drawChildren(parent, children, earlier) {
  const wanted = identified(children);
  const isSameOrder =
    wanted.length === earlier.length &&
    wanted.every((child, index) => child.identity === earlier[index].identity);
  const counterparts = isSameOrder ? earlier : rearrangeNodes(parent, wanted, earlier);

  return wanted.map(({ identity, description }, index) => {
    const old = counterparts[index];
    const drawn = { identity, description, node: old.node, children: [] };
    if (description.tag) {
      drawn.children = drawChildren(old.node, description.children, old.children);
      setProperties(old.node, description.properties, old.description?.properties ?? {});
    } else if (description !== old.description) {
      old.node.data = description;
    }
    return drawn;
  });
}

/** The children that are there, each with the identity by which it finds its earlier node. */
function identified(children) {
  const present = [];
  // An absent child keeps its place in the count, so that its siblings keep their nodes.
  children.flat(Infinity).forEach((description, index) => {
    if (!description) return;
    const { tag = "text", key } = description;
    const identity = key === undefined ? `${tag} at ${index}` : `${tag} for ${key}`;
    present.push({ identity, description });
  });
  return present;
}

/**
 * Adds, removes and moves nodes. Returns the earlier child, or a new one, for each wanted child.
 */
function rearrangeNodes(parent, wanted, earlier) {
  const unused = Map.groupBy(earlier, (child) => child.identity);
  const counterparts = wanted.map(
    ({ identity, description }) => unused.get(identity)?.shift() ?? emptyChild(description),
  );
  for (const { node } of [...unused.values()].flat()) node.remove();

  // A node that is in its place is not touched, since moving it would take the focus from it.
  let next = parent.firstChild;
  for (const { node } of counterparts) {
    if (node === next) {
      next = node.nextSibling;
    } else {
      parent.insertBefore(node, next);
    }
  }
  return counterparts;
}

function emptyChild({ tag }) {
  const node = tag ? document.createElement(tag) : document.createTextNode("");
  return { node, description: null, children: [] };
}

/** Sets the properties that differ from the `earlier` ones, and empties those that have gone. */
function setProperties(node, properties, earlier) {
  for (const name in earlier) {
    if (!(name in properties)) node[name] = "";
  }
  for (const name in properties) {
    const value = properties[name] ?? "";
    const userChangesIt = name === "value" || name === "checked";
    const present = userChangesIt ? node[name] : (earlier[name] ?? "");
    if (!(name in earlier) || present !== value) node[name] = value;
  }
}
