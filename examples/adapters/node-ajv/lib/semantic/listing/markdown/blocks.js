// The block structure of a Markdown field, by commonmark.js. Its inline parser is not used: that
// departs from CommonMark, and does not say where things are. This reaches into the library's
// parser, so its version is pinned.
import { Parser } from "commonmark";
import { readDefinitions } from "./links.js";

// The library's \s and `.` treat these specially, where to CommonMark they are ordinary characters.
const NO_SPACES = /[^\S \t]|[\0-\x08\x0e-\x1f]/g;
// These names open an HTML block only by CommonMark's first condition, never by its seventh.
const EMPTY_VERBATIM_TAG = /^<(?:pre|script|style|textarea)\//i;
const UNDERLINE = /^(?:=+|-+)[ \t]*$/;
const CONTAINERS = ["block_quote", "item"];

export function readBlocks(source) {
  const found = {
    texts: [],
    hasHtmlBlock: false,
    hasEmptyItem: false,
    hasUnderlinedDefinitions: false,
    hasIndentedRest: false,
    // The most containers that were open when a line came that had more than their markers.
    depth: 0,
  };
  const parser = new Parser();
  const [quote, atx, fence, html, setext, rule, item, code] = parser.blockStarts;
  const { blocks, incorporateLine } = parser;
  let afterContainers;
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
    if (container.type !== "paragraph" || parser.indented || !UNDERLINE.test(rest())) return 0;
    if (!isAllDefinitions(textOf(container))) return setext(parser, container);
    found.hasUnderlinedDefinitions = true;
    return 0;
  }

  function startItem(_, container) {
    const isEmpty = /^[^ \t]+[ \t]*$/.test(rest());
    const started = withOrdinaryCharacters(item)(parser, container);
    if (started && isEmpty) found.hasEmptyItem = true;
    return started;
  }

  function continueContainer(_, container) {
    const failed = blocks[container.type].continue(parser, container);
    if (failed && parser.indented && !parser.blank) found.hasIndentedRest = true;
    afterContainers = parser.currentLine.slice(parser.offset);
    return failed;
  }

  function readLine(line) {
    const depth = containersAround(parser.tip);
    afterContainers = line;
    incorporateLine.call(parser, line);
    if (/[^ \t]/.test(afterContainers)) found.depth = Math.max(found.depth, depth);
  }

  const startFence = withOrdinaryCharacters(fence);
  parser.blockStarts = [quote, startAtx, startFence, startHtml, startSetext, rule, startItem, code];
  parser.blocks = { ...blocks };
  for (const type of CONTAINERS) {
    parser.blocks[type] = { ...blocks[type], continue: continueContainer };
  }
  parser.incorporateLine = readLine;
  // Definitions stay in the text that they open.
  parser.inlineParser = { parseReference: () => 0, parse: takeText };
  // Further blank lines change no block, and each would cost a step for every open list item.
  parser.parse(source.replace(/\n(?:[ \t]*\n)+/g, "\n\n"));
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

function containersAround(tip) {
  let count = 0;
  for (let node = tip; node; node = node.parent) {
    if (CONTAINERS.includes(node.type)) count += 1;
  }
  return count;
}

function textOf(node) {
  return node._string_content.replace(/\n$/, "");
}

function isAllDefinitions(text) {
  return readDefinitions(text).at(-1)?.end === text.length;
}
