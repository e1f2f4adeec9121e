// Made-up text of any size.

export const words = (count) => Array.from({ length: count }, (_, i) => `w${i}`);

export const documents = (count, length, vocabulary) =>
  Array.from({ length: count }, (_, i) =>
    Array.from({ length }, (_, j) => `w${(i * 7 + j * j * (1 + (i % 89))) % vocabulary}`).join(' '),
  );
