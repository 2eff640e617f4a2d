// The block structure of a Markdown field, by commonmark.js. Its inline parser is not used: that
// departs from CommonMark, and does not say where things are. This reaches into the library's
// parser, so its version is pinned.
import { Parser } from "commonmark";
import { readDefinitions } from "./links.js";

// The library's \s and `.` treat these specially, where to CommonMark they are ordinary characters.
const NO_SPACES = /[^\S \t]|[\0-\x08\x0e-\x1f]/g;
// These names open an HTML block only by CommonMark's first condition, never by its seventh.
const EMPTY_VERBATIM_TAG = /^<(?:pre|script|style|textarea)\//i;

export function readBlocks(source) {
  const found = { texts: [], hasHtmlBlock: false, hasEmptyItem: false, hasIndentedQuote: false };
  const parser = new Parser();
  const [quote, atx, fence, html, setext, rule, item, code] = parser.blockStarts;
  const { block_quote: blockQuote } = parser.blocks;
  const rest = () => parser.currentLine.slice(parser.nextNonspace);

  // Only an ATX heading's content has no final LF.
  function takeText(node) {
    const isAtxHeading = !node._string_content.endsWith("\n");
    found.texts.push({ text: textOf(node), isAtxHeading });
  }

  // A text keeps a heading's closing `#` (listing §5.1).
  function startAtx(_, container) {
    const content = rest().replace(/^#+[ \t]*/, "");
    const started = atx(parser, container);
    if (started) parser.tip._string_content = content;
    return started;
  }

  function startHtml(_, container) {
    if (EMPTY_VERBATIM_TAG.test(rest())) return 0;
    const started = withOrdinaryCharacters(html)(parser, container);
    if (started) found.hasHtmlBlock = true;
    return started;
  }

  // Definitions alone make no heading, so a line beneath them is no underline.
  function startSetext(_, container) {
    const mayBeUnderline = container.type === "paragraph" && /^[=-]/.test(rest());
    return mayBeUnderline && isAllDefinitions(textOf(container)) ? 0 : setext(parser, container);
  }

  function startItem(_, container) {
    const isEmpty = /^[^ \t]+[ \t]*$/.test(rest());
    const started = withOrdinaryCharacters(item)(parser, container);
    if (started && isEmpty) found.hasEmptyItem = true;
    return started;
  }

  function continueQuote() {
    if (parser.indented && rest().startsWith(">")) found.hasIndentedQuote = true;
    return blockQuote.continue(parser);
  }

  const startFence = withOrdinaryCharacters(fence);
  parser.blockStarts = [quote, startAtx, startFence, startHtml, startSetext, rule, startItem, code];
  parser.blocks = { ...parser.blocks, block_quote: { ...blockQuote, continue: continueQuote } };
  // Definitions stay in the text that they open.
  parser.inlineParser = { parseReference: () => 0, parse: takeText };
  parser.parse(source);
  return found;
}

function withOrdinaryCharacters(start) {
  return (parser, container) => {
    const line = parser.currentLine;
    parser.currentLine = line.replace(NO_SPACES, "\ufffd");
    const started = start(parser, container);
    parser.currentLine = line;
    return started;
  };
}

function textOf(node) {
  return node._string_content.replace(/\n$/, "");
}

function isAllDefinitions(text) {
  return readDefinitions(text).at(-1)?.end === text.length;
}
