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
  const rest = () => parser.currentLine.slice(parser.nextNonspace);

  const [quote, atx, fence, html, setext, rule, item, code] = parser.blockStarts;
  parser.blockStarts = [
    quote,
    atx,
    withOrdinaryCharacters(fence),
    (_, container) =>
      EMPTY_VERBATIM_TAG.test(rest()) ? 0 : withOrdinaryCharacters(html)(parser, container),
    (_, container) =>
      /^[=-]/.test(rest()) && isAllDefinitions(container) ? 0 : setext(parser, container),
    rule,
    (_, container) => {
      const isEmpty = /^[^ \t]+[ \t]*$/.test(rest());
      const started = withOrdinaryCharacters(item)(parser, container);
      if (started && isEmpty) found.hasEmptyItem = true;
      return started;
    },
    code,
  ];

  const { block_quote: blockQuote } = parser.blocks;
  function continueQuote() {
    if (parser.indented && rest().startsWith(">")) found.hasIndentedQuote = true;
    return blockQuote.continue(parser);
  }
  parser.blocks = { ...parser.blocks, block_quote: { ...blockQuote, continue: continueQuote } };

  parser.inlineParser = {
    // Definitions stay in the text that they open.
    parseReference: () => 0,
    parse(node) {
      const isAtxHeading = !node._string_content.endsWith("\n");
      found.texts.push({ text: textOf(node), isAtxHeading });
    },
  };

  const walker = parser.parse(source).walker();
  for (let step = walker.next(); step; step = walker.next()) {
    if (step.node.type === "html_block") found.hasHtmlBlock = true;
  }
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

// Definitions alone make no paragraph, so there is nothing for a line beneath them to underline.
function isAllDefinitions(container) {
  if (container.type !== "paragraph") return false;
  const text = textOf(container);
  return readDefinitions(text).at(-1)?.end === text.length;
}
