// Finds the rule behind the first line of a diagnostic, by the messages that each is known to give.
class Messages {
  constructor(entries) {
    this.byCode = new Map();
    for (const entry of entries) {
      for (const [written, message] of entry.said ?? []) {
        const code = written.toLowerCase();
        if (!this.byCode.has(code)) this.byCode.set(code, []);
        this.byCode.get(code).push({ entry, message });
      }
    }
  }

  // Its words, and each pair of neighbours.
  static terms(text) {
    const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
    return new Set([...words, ...words.slice(1).map((word, at) => `${words[at]} ${word}`)]);
  }

  // The rules that report a code, the likeliest first. None if the line has no message.
  rulesFor(code, line) {
    const [place, message] = line.split(code);
    if (!/\p{L}\W+\p{L}/u.test(message)) return [];
    const known = this.byCode.get(code) ?? [];
    const holders = new Map();
    for (const each of known) {
      each.terms ??= Messages.terms(each.message);
      for (const term of each.terms) holders.set(term, (holders.get(term) ?? 0) + 1);
    }
    const weight = (terms) => terms.reduce((sum, term) => sum + Math.log(1 + known.length / holders.get(term)), 0);
    // The name of a file often tells its family.
    const asked = new Set([...Messages.terms(message), ...(place.match(/\p{L}+/gu) ?? [])]);
    const scored = known.map(({ entry, terms }) => {
      const shared = weight([...terms].filter((term) => asked.has(term)));
      return { entry, score: shared / Math.sqrt(weight([...terms])), major: Number(entry.version.slice(1)) };
    });
    // A line seldom tells its version, and a rule has much the same messages in each.
    const best = scored.reduce((a, b) => (b.score > a.score ? b : a), scored[0]);
    for (const each of scored.filter(({ entry }) => entry.name === best.entry.name)) {
      each.score = Math.max(each.score, 0.9 * best.score);
    }
    scored.sort((a, b) => b.score - a.score || b.major - a.major);
    return [...new Set(scored.map(({ entry }) => entry))];
  }
}
