// What a generator makes (blueprint v2 §8.2).
import { satisfies } from "../../component/v2/value-schema.js";

const LETTERS_AND_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const ALPHABETS = {
  HEX: "0123456789abcdef",
  BASE64: `${LETTERS_AND_DIGITS}+/`,
  BASE64URL: `${LETTERS_AND_DIGITS}-_`,
};

export function samplesOf({ byteLength = 32, encoding = "HEX" }) {
  const digits = encoding === "HEX" ? 2 * byteLength : Math.ceil((4 * byteLength) / 3);
  const length = encoding === "BASE64" ? 4 * Math.ceil(digits / 4) : digits;
  return Array.from(ALPHABETS[encoding], (digit) => digit.repeat(digits).padEnd(length, "="));
}

export function suits(generator, schema) {
  return !schema.enum && samplesOf(generator).every((sample) => satisfies(sample, schema));
}
