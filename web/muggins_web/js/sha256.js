// SHA-256, as in FIPS 180-4. Browsers offer their own only over HTTPS, which a home network lacks.

const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter((number, _, all) =>
  all.every((other) => other >= number || number % other),
);
/** @param {number} root */
const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @type {(word: number, by: number) => number} */
const turn = (word, by) => (word >>> by) | (word << (32 - by));

/**
 * In lower-case hex.
 * @param {string} text
 */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(64 * Math.ceil((bytes.length + 9) / 64));
  const message = new DataView(padded.buffer);
  padded.set([...bytes, 0x80]);
  message.setUint32(padded.length - 4, 8 * bytes.length);

  let hash = START;
  for (let block = 0; block < padded.length; block += 64) {
    /** @type {number[]} */
    const words = [];
    /** @param {number} steps */
    const back = (steps) => words.at(-steps) ?? 0;
    let state = hash;
    for (const [round, constant] of ROUNDS.entries()) {
      const early = turn(back(15), 7) ^ turn(back(15), 18) ^ (back(15) >>> 3);
      const late = turn(back(2), 17) ^ turn(back(2), 19) ^ (back(2) >>> 10);
      words.push(
        round < 16 ? message.getInt32(block + 4 * round) : (back(16) + early + back(7) + late) | 0,
      );
      const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0] = state;
      const first =
        h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + constant + back(1);
      const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      state = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }
    hash = hash.map((word, index) => (word + (state[index] ?? 0)) | 0);
  }
  return hash.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
