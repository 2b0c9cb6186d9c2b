type Node = {
  tagName?: string;
  properties?: Record<string, unknown>;
  children?: Node[];
};

/** A rehype plugin. A wide table scrolls, and the keys can scroll only what has the focus. */
export function focusableTables(): (tree: Node) => void {
  return function mark(node) {
    if (node.tagName === 'table')
      node.properties = { ...node.properties, tabIndex: 0 };
    node.children?.forEach(mark);
  };
}
