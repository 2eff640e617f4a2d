// Whether a graph, given as a map from each vertex to those that it leads to, has a cycle. Vertices
// that nothing leads to are taken away in turn, so a long chain needs no deep recursion.
export function hasCycle(edges) {
  const incoming = new Map([...edges.keys()].map((vertex) => [vertex, 0]));
  const targetsOf = (vertex) => edges.get(vertex).filter((target) => edges.has(target));
  for (const target of [...edges.keys()].flatMap(targetsOf)) {
    incoming.set(target, incoming.get(target) + 1);
  }
  const free = [...edges.keys()].filter((vertex) => incoming.get(vertex) === 0);
  for (const vertex of free) {
    for (const target of targetsOf(vertex)) {
      incoming.set(target, incoming.get(target) - 1);
      if (incoming.get(target) === 0) free.push(target);
    }
  }
  return free.length < edges.size;
}
