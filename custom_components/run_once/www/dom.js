// Describes elements, and brings the page in line with a description.
// Strings only ever become text nodes or attribute values, never markup. Elements are
// kept from one render to the next, and with them focus, selection and scroll position.

const described = new WeakMap();
// Their attributes only give the first value.
const PROPERTIES = new Set(["selected"]);

/** Describe an element. `key` tells it from its siblings; `on…` is a handler. */
export function h(tag, { key, ...props } = {}, ...children) {
  return { tag, key, props, children: nodes(children) };
}

function nodes(children) {
  return children
    .flat(Infinity)
    .filter((child) => child != null && child !== false && child !== "")
    .map((child) => (typeof child === "object" ? child : { text: String(child) }));
}

function identity({ tag, key, props }) {
  return JSON.stringify([tag, key ?? props?.class]);
}

/** Make the children of `parent` match the descriptions. */
export function render(parent, ...children) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    // A styling add-on may have put an element of its own here.
    if (!described.has(node)) continue;
    const id = identity(described.get(node));
    spare.set(id, [...(spare.get(id) ?? []), node]);
  }
  const wanted = nodes(children).map((child) =>
    update(spare.get(identity(child))?.shift() ?? create(child), child),
  );
  // First, so that the nodes that stay need not be moved, which would blur them.
  for (const node of [...spare.values()].flat()) node.remove();
  wanted.forEach((node, index) => {
    const there = parent.childNodes[index] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}

function create({ tag }) {
  return tag ? document.createElement(tag) : document.createTextNode("");
}

function update(node, description) {
  const before = described.get(node)?.props ?? {};
  described.set(node, description);
  if (!description.tag) {
    if (node.data !== description.text) node.data = description.text;
    return node;
  }
  for (const name of Object.keys({ ...before, ...description.props })) {
    const value = description.props[name];
    if (name.startsWith("on") || PROPERTIES.has(name)) node[name] = value ?? null;
    else if (value === before[name]) continue;
    else if (value == null || value === false) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : value);
  }
  render(node, description.children);
  return node;
}
