// The inline structure of one text (CommonMark §6). Emphasis never changes what is a link, code or
// HTML, so it is left as plain text.
import { endOf, ESCAPE, readLinkTail } from "./links.js";

// In a text's `plain`, these stand for the characters that are not plain (listing §5.1).
export const OPENS_LINK = "\x01";
export const STARTS_TAIL = "\x02";
const HIDDEN = "\0";

const SPECIAL = /[\\`<\]]|!?\[/g;
const BACKTICKS = /`+/y;
const CODE_SPAN = /(`+)(?!`)[^]*?(?<!`)\1(?!`)/y;
const URI_AUTOLINK = /<[a-z][a-z\d+.-]{1,31}:[^<>\0- \x7f]*>/iy;
const DOMAIN_PART = String.raw`[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?`;
const EMAIL_AUTOLINK = new RegExp(
  `<[\\w.!#$%&'*+/=?^\`{|}~-]+@${DOMAIN_PART}(?:\\.${DOMAIN_PART})*>`,
  "iy",
);
const VALUE = `[^ \\t\\n"'=<>\`]+|'[^']*'|"[^"]*"`;
const ATTRIBUTE = String.raw`[ \t\n]+[A-Za-z_:][\w.:-]*(?:[ \t\n]*=[ \t\n]*(?:${VALUE}))?`;
const HTML = new RegExp(
  [
    String.raw`<[A-Za-z][A-Za-z\d-]*(?:${ATTRIBUTE})*[ \t\n]*/?>`,
    String.raw`</[A-Za-z][A-Za-z\d-]*[ \t\n]*>`,
    String.raw`<!--(?:-?>|[^]*?-->)`,
    String.raw`<\?[^]*?\?>`,
    String.raw`<![A-Za-z][^>]*>`,
    String.raw`<!\[CDATA\[[^]*?\]\]>`,
  ].join("|"),
  "y",
);

export function readInlines(text, definitions, destinations) {
  const found = { text, definitions, tails: [...definitions], codeSpans: [], hasHtml: false };
  const plain = text.split("");
  const openers = [];
  // A link holds no other, so the `[` before this position can open none.
  let lastLinkStart = -1;

  function hide(start, end) {
    plain.fill(HIDDEN, start, end);
    return end;
  }

  function backslash(start) {
    return hide(start, endOf(ESCAPE, text, start) ?? start);
  }

  function backticks(start) {
    const end = endOf(CODE_SPAN, text, start);
    if (!end) return endOf(BACKTICKS, text, start);
    found.codeSpans.push(text.slice(start, end));
    return hide(start, end);
  }

  function angle(start) {
    const uriEnd = endOf(URI_AUTOLINK, text, start);
    const end = uriEnd ?? endOf(EMAIL_AUTOLINK, text, start);
    if (end) {
      const inside = text.slice(start + 1, end - 1);
      const destination = uriEnd ? inside : `mailto:${inside}`;
      found.tails.push({ kind: "link", start, end, inside, destination });
      return hide(start, end);
    }
    const htmlEnd = endOf(HTML, text, start);
    if (htmlEnd) found.hasHtml = true;
    return htmlEnd ?? start;
  }

  function opening(start, written) {
    openers.push({ start, end: start + written.length, isImage: written === "![" });
    return start + written.length;
  }

  function closing(start) {
    const opener = openers.pop();
    if (!opener || (!opener.isImage && opener.start < lastLinkStart)) return start;
    const tail = readLinkTail(text, opener.end, start, destinations);
    if (!tail) return start;
    found.tails.push({ ...tail, kind: opener.isImage ? "image" : "link" });
    if (!opener.isImage) lastLinkStart = opener.start;
    hide(opener.start, opener.end);
    hide(start, tail.end);
    plain[opener.start] = OPENS_LINK;
    plain[start] = STARTS_TAIL;
    return tail.end;
  }

  // Each gives the position to go on from.
  const readers = {
    "\\": backslash,
    "`": backticks,
    "<": angle,
    "[": opening,
    "![": opening,
    "]": closing,
  };
  SPECIAL.lastIndex = hide(0, definitions.at(-1)?.end ?? 0);
  for (let match = SPECIAL.exec(text); match; match = SPECIAL.exec(text)) {
    SPECIAL.lastIndex = Math.max(readers[match[0]](match.index, match[0]), match.index + 1);
  }
  return { ...found, plain: plain.join("") };
}
