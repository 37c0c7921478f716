// The ChaCha20 cipher of RFC 8439. Browsers have no `crypto.subtle` on plain http at a LAN address.

const CONSTANTS = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];
const COUNTER = 12;

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word << bits) | (word >>> (32 - bits));

/** @type {(x: Int32Array, a: number, b: number, c: number, d: number) => void} */
function quarterRound(x, a, b, c, d) {
  x[d] = rotate(x[d] ^ (x[a] += x[b]), 16);
  x[b] = rotate(x[b] ^ (x[c] += x[d]), 12);
  x[d] = rotate(x[d] ^ (x[a] += x[b]), 8);
  x[b] = rotate(x[b] ^ (x[c] += x[d]), 7);
}

/**
 * Encrypts, or decrypts. The nonce is zero, so a key must never encrypt a second content.
 * @param {number[]} key Eight 32-bit words.
 * @param {ArrayBuffer} content
 * @returns {ArrayBuffer}
 */
export function chacha20(key, content) {
  const words = new Int32Array(16 * Math.ceil(content.byteLength / 64));
  new Uint8Array(words.buffer).set(new Uint8Array(content));
  const state = Int32Array.of(...CONSTANTS, ...key, 0, 0, 0, 0);
  const x = new Int32Array(16);
  for (let start = 0; start < words.length; start += 16, state[COUNTER]++) {
    x.set(state);
    for (let round = 0; round < 20; round += 2) {
      quarterRound(x, 0, 4, 8, 12);
      quarterRound(x, 1, 5, 9, 13);
      quarterRound(x, 2, 6, 10, 14);
      quarterRound(x, 3, 7, 11, 15);
      quarterRound(x, 0, 5, 10, 15);
      quarterRound(x, 1, 6, 11, 12);
      quarterRound(x, 2, 7, 8, 13);
      quarterRound(x, 3, 4, 9, 14);
    }
    for (let i = 0; i < 16; i++) words[start + i] ^= x[i] + state[i];
  }
  return words.buffer.slice(0, content.byteLength);
}
