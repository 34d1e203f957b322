// YAML text as the tokens that the core builds a document from.
import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseAllDocuments,
  type YAMLError,
} from "yaml";
import { Problem } from "./problem";

/** The numbers of eco_token_kind. */
const KIND = { text: 0, quoted: 1, null: 2, list: 3, map: 4, end: 5, alias: 6 } as const;

export interface Token {
  kind: number;
  text?: string;
  anchor?: string;
  line: number;
  column: number;
}

const ADVICE: Partial<Record<YAMLError["code"], string>> = {
  TAB_AS_INDENT: "indent with spaces, not tabs",
  BAD_INDENT: "check the indentation, and look for a missing closing bracket",
  BLOCK_AS_IMPLICIT_KEY: "check the indentation, and put quotes round text that has `: ` in it",
  MULTILINE_IMPLICIT_KEY: "write `key: value`, with a space after the colon",
  MISSING_CHAR: "look for a missing comma, colon, quote or bracket",
};

export function* tokensOf(file: string, text: string): Generator<Token> {
  const lines = new LineCounter();
  const placeOf = (offset: number) => {
    const { line, col } = lines.linePos(offset);
    return { line, column: col };
  };

  function* walk(node: unknown, near: number): Generator<Token> {
    const offset = (isNode(node) && node.range?.[0]) || near;
    const place = placeOf(offset);
    if (isNode(node) && node.tag)
      throw new Problem(
        "YAML takes `!` for a tag, and would drop it; write `not` for a negation, and put quotes round text",
        { file, ...place },
      );
    if (isAlias(node)) {
      yield { kind: KIND.alias, text: node.source, ...place };
    } else if (isMap(node) || isSeq(node)) {
      yield { kind: isMap(node) ? KIND.map : KIND.list, anchor: node.anchor, ...place };
      if (isSeq(node)) for (const item of node.items) yield* walk(item, offset);
      else
        for (const { key, value } of node.items) {
          yield* walk(key, offset);
          yield* walk(value, (isNode(key) && key.range?.[1]) || offset);
        }
      yield { kind: KIND.end, ...place };
    } else {
      yield { ...scalar(node), ...place };
    }
  }

  // The core checks for repeated keys, with a better message.
  const options = {
    schema: "failsafe",
    uniqueKeys: false,
    prettyErrors: false,
    lineCounter: lines,
  };
  for (const [index, document] of parseAllDocuments(text, options).entries()) {
    const [error] = document.errors;
    if (error) {
      const advice = ADVICE[error.code] ? `; ${ADVICE[error.code]}` : "";
      throw new Problem(`this is not valid YAML: ${error.message}${advice}`, {
        file,
        ...placeOf(error.pos[0]),
      });
    }
    const closing = index > 0 && isScalar(document.contents) && !document.contents.source;
    if (!closing) yield* walk(document.contents, 0);
  }
}

function scalar(node: unknown): Pick<Token, "kind" | "text" | "anchor"> {
  if (!isScalar(node)) return { kind: KIND.null, text: "" };
  const text = node.source ?? "";
  const plain = /^(|~|null)$/i.test(text) ? KIND.null : KIND.text;
  return { kind: node.type === "PLAIN" ? plain : KIND.quoted, text, anchor: node.anchor };
}
