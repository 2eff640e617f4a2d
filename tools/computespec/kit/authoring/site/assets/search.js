// Ranks the site's index for what people paste. An entry has a `location`, a `title` and a `text`,
// and may have `keywords` that count as its title, and the title of the page that it is `within`.
// A code, a requirement or a case has a `name`, a `kind` and a `version`. A requirement has
// `said`: each code that it reports, with a message that was given for it.
class SiteSearch {
  static MOST_RESULTS = 40;
  static MOST_GUESSES = 3;
  static LONGEST_QUERY = 2000;
  static MOST_WORDS = 40;
  static EXCERPT = 200;
  // There are thousands of cases, and their names repeat the words of the rules.
  static WEIGHTS = { code: 2, requirement: 1, case: 0.2 };

  constructor(entries) {
    this.entries = entries.map((each) => {
      const title = `${each.title} ${each.keywords ?? ""}`.trim().toLowerCase();
      return { ...each, name: each.name?.toLowerCase(), lower: { title, text: each.text.toLowerCase() } };
    });
    this.messages = new Messages(this.entries);
  }

  // Each result has an `excerpt`, in which every second piece is a word of the query.
  find(query) {
    const lines = query.slice(0, SiteSearch.LONGEST_QUERY).toLowerCase().trim();
    const phrase = lines.replace(/\s+/g, " ");
    const named = this.diagnosed(lines, this.named(phrase));
    const words = this.words(phrase);
    const found = [...new Set([...named, ...this.ranked(phrase, words)])];
    return found.slice(0, SiteSearch.MOST_RESULTS).map((entry) => ({
      location: entry.location,
      title: entry.title,
      within: entry.within ?? "",
      excerpt: SiteSearch.excerpt(entry, named.includes(entry) ? [] : words),
    }));
  }

  // The codes, ids and cases that the query names, in its order. `v2/NAME` prefers that version.
  named(phrase) {
    const tokens = new Set(phrase.match(/[\w/-]+/g)?.map(SiteSearch.caseAt));
    return [...tokens].flatMap((token) => {
      const steps = token.split("/");
      const rank = (entry) => (steps.includes(entry.version) ? 0 : Number(entry.version.slice(1)));
      return this.entries
        .filter(({ name }) => name === token || name === steps.at(-1))
        .sort((a, b) => rank(a) - rank(b));
    });
  }

  // In a diagnostic, the rule comes before the code. A first line names none, so it is guessed.
  diagnosed(lines, named) {
    const code = named.find(({ kind }) => kind === "code");
    if (!code) return named;
    const line = lines.split("\n").find((each) => each.includes(code.name));
    const stated = named.filter(({ kind }) => kind === "requirement");
    const guessed = stated.length ? [] : this.messages.rulesFor(code.name, line);
    const [best, ...others] = [...stated, ...guessed.slice(0, SiteSearch.MOST_GUESSES)];
    if (!best) return named;
    const codes = named.filter(({ name, version }) => name === code.name && version === best.version);
    return [best, ...others.slice(0, 1), ...codes, ...others, ...named];
  }

  // The name of the case that a path lies in, or else the token as it is.
  static caseAt(token) {
    const [, family, version, phase, rest] = token.match(/([\w-]+)\/(v\d+)\/([a-z]+)[/-](\d[\w-]*)/) ?? [];
    if (!family) return token;
    return version === "v1" ? `${family}/${phase}-${rest}` : `${family}/${version}/${phase}-${rest}`;
  }

  // A word that is nowhere, such as a misspelt code, is tried in pieces.
  words(phrase) {
    const isKnown = (word) => this.entries.some((entry) => SiteSearch.holds(entry, word));
    const words = [...new Set(phrase.match(/-{0,2}[\p{L}\p{N}][\p{L}\p{N}_-]*/gu))].slice(0, SiteSearch.MOST_WORDS);
    return words
      .flatMap((word) => (isKnown(word) ? [word] : word.split(/(?<=[^_-])[_-]/)))
      .filter(isKnown);
  }

  static holds({ lower }, word) {
    return lower.title.includes(word) || lower.text.includes(word);
  }

  // A rare word counts for more, and so does a whole word, one in a short title, the whole
  // query, and a flag in a guide.
  ranked(phrase, words) {
    const terms = words.map((word) => {
      const holders = this.entries.filter((entry) => SiteSearch.holds(entry, word)).length;
      const whole = new RegExp(`(?<![\\p{L}\\p{N}-])${word}(?![\\p{L}\\p{N}-])`, "gu");
      return { word, whole, rarity: Math.log(1 + this.entries.length / holders) };
    });
    const rarity = (some) => some.reduce((sum, term) => sum + term.rarity, 0);
    const scored = this.entries.flatMap((entry) => {
      const { title, text } = entry.lower;
      const held = terms.filter(({ word }) => SiteSearch.holds(entry, word));
      const share = rarity(held) / rarity(terms);
      if (!(share > 0.5)) return [];
      let score = 0;
      for (const { word, whole, rarity } of held) {
        const inTitle = title.match(whole) ? 6 : title.includes(word) ? 3 : 0;
        const inText = Math.log2(1 + (text.match(whole)?.length ?? 0));
        const inGuide = word.startsWith("-") && entry.location.startsWith("docs/") ? 3 : 0;
        score += rarity * (0.3 + inTitle * (1 + word.length / (title.length || 1)) + inText + inGuide);
      }
      if (title === phrase) score *= 4;
      else if (SiteSearch.holds(entry, phrase)) score *= 3;
      return [{ entry, score: score * share ** 3 * (SiteSearch.WEIGHTS[entry.kind] ?? 1) }];
    });
    return scored.sort((a, b) => b.score - a.score).map(({ entry }) => entry);
  }

  // The text from just before the first of the words, with each of them marked.
  static excerpt({ text, lower }, words) {
    const places = words.map((word) => lower.text.indexOf(word)).filter((at) => at >= 0);
    const first = places.length ? Math.min(...places) : 0;
    const start = first > 80 ? text.lastIndexOf(" ", first - 40) + 1 : 0;
    const end = start + SiteSearch.EXCERPT;
    const shown = (start ? "… " : "") + text.slice(start, end) + (end < text.length ? "…" : "");
    return words.length ? shown.split(new RegExp(`(${words.join("|")})`, "iu")) : [shown];
  }
}
