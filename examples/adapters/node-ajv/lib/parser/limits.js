// The limits of core §4, and how a reader stops early.
export const MAX_FILE_BYTES = { strict: 1_048_576, open: 8_388_608, json: 8_388_608 };
export const MAX_DEPTH = 64;
export const MAX_SCALAR_BYTES = 65_536;
export const MAX_VALUES = 1_000_000;
export const MAX_CODE_POINTS = 16_777_216;

// Thrown for a fault that is reported alone.
export class Refusal extends Error {
  constructor(code) {
    super(code);
    this.code = code;
  }
}
